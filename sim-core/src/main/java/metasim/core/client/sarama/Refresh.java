package metasim.core.client.sarama;

import java.util.List;
import java.util.stream.Stream;
import metasim.core.event.Reason;
import metasim.core.event.Trigger;
import metasim.core.metadata.Topic;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code RefreshMetadata}.
 *
 * @param topics null asks for all topics in the cluster
 * @param reason for the trace
 */
record Refresh(@Nullable List<Topic> topics, Trigger trigger, Reason reason) {

  boolean covers(Refresh other) {
    return topics == null || (other.topics != null && topics.containsAll(other.topics));
  }

  Refresh plus(Refresh other) {
    List<Topic> both =
        topics == null || other.topics == null
            ? null
            : Stream.concat(topics.stream(), other.topics.stream()).distinct().toList();
    return new Refresh(both, trigger, reason);
  }
}
