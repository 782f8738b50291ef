package metasim.core.client;

import java.util.HashSet;
import java.util.Set;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientProbe;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Counts and traces a client's failed attempts on partitions. The first of a series that went to
 * the wrong leader also counts as a routing error.
 */
public final class PartitionErrorLog {
  private final ClientProbe probe;
  private @Nullable Set<TopicPartition> misrouted;

  public PartitionErrorLog(ClientProbe probe) {
    this.probe = probe;
  }

  public void failed(Channel channel, Api api, TopicPartition partition, ErrorCode error) {
    probe.error(api, error);
    if (probe.isTraced()) {
      probe.emit(new ClientEvent.AttemptFailed(channel.peer(), api, partition, error));
    }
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

  /** A broker has served the partition, so its next error starts a new series. */
  public void served(TopicPartition partition) {
    if (misrouted != null && misrouted.remove(partition) && misrouted.isEmpty()) {
      misrouted = null;
    }
  }
}
