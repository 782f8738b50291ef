package metasim.core.client.librdkafka;

import java.util.List;
import metasim.core.event.Reason;
import metasim.core.event.Trigger;
import metasim.core.protocol.MetadataRequest;

/**
 * One MetadataRequest.
 *
 * @param topics those that the answer updates
 * @param ofAllTopics whether it asks for every topic in the cluster, as for a pattern
 * @param reason for the trace
 */
record Refresh(List<KnownTopic> topics, boolean ofAllTopics, Trigger trigger, Reason reason) {
  Refresh(List<KnownTopic> topics, Trigger trigger, Reason reason) {
    this(topics, false, trigger, reason);
  }

  MetadataRequest request(boolean allowAutoCreation) {
    return ofAllTopics
        ? MetadataRequest.ALL_TOPICS
        : new MetadataRequest(topics.stream().map(KnownTopic::topic).toList(), allowAutoCreation);
  }
}
