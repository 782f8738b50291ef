package metasim.core.client;

import java.util.HashSet;
import java.util.Set;
import metasim.core.event.ClientProbe;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Reports a client's refusals: each as an error, and the first of a series as a routing error too.
 */
public final class PartitionErrorLog {
  private final ClientProbe probe;
  private @Nullable Set<TopicPartition> misrouted;

  public PartitionErrorLog(ClientProbe probe) {
    this.probe = probe;
  }

  public void refused(Api api, TopicPartition partition, ErrorCode error) {
    probe.error(api, error);
    if (!error.isWrongRoute()) {
      return;
    }
    if (misrouted == null) {
      misrouted = new HashSet<>();
    }
    if (misrouted.add(partition)) {
      probe.routingError();
    }
  }

  /** A broker has served the partition, so its next refusal starts a new series. */
  public void served(TopicPartition partition) {
    if (misrouted != null && misrouted.remove(partition) && misrouted.isEmpty()) {
      misrouted = null;
    }
  }
}
