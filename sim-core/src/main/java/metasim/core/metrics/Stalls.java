package metasim.core.metrics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.metadata.TopicPartition;

/** When one client was stalled on any partition. */
final class Stalls {
  private final long thresholdUs;
  private final List<Span> spans = new ArrayList<>(1);
  private final Map<TopicPartition, Long> failingSinceUs = new LinkedHashMap<>();
  private boolean unrecovered;

  Stalls(long thresholdUs) {
    this.thresholdUs = thresholdUs;
  }

  /** Stalls are learnt as they end, so only the latest spans can overlap a new one. */
  void waited(long dueUs, long nowUs) {
    if (nowUs - dueUs <= thresholdUs) {
      return;
    }
    long fromUs = dueUs;
    while (!spans.isEmpty() && spans.get(spans.size() - 1).toUs() >= fromUs) {
      fromUs = Math.min(fromUs, spans.remove(spans.size() - 1).fromUs());
    }
    spans.add(new Span(fromUs, nowUs));
  }

  void failed(TopicPartition partition, long dueUs) {
    failingSinceUs.merge(partition, dueUs, Math::min);
  }

  void succeeded(TopicPartition partition, long nowUs) {
    if (!failingSinceUs.isEmpty()) {
      stopFailing(partition, nowUs);
      stopFailing(TopicPartition.unpartitioned(partition.topic()), nowUs);
    }
  }

  boolean isFailing() {
    return !failingSinceUs.isEmpty();
  }

  /** The client is gone, and its stalls with it. */
  void closed(long nowUs) {
    failingSinceUs.values().forEach(dueUs -> waited(dueUs, nowUs));
    failingSinceUs.clear();
  }

  void stillWaiting(long dueUs, long endUs) {
    waited(dueUs, endUs);
    unrecovered |= endUs - dueUs > thresholdUs;
  }

  List<Span> finish(long endUs) {
    failingSinceUs.values().forEach(dueUs -> stillWaiting(dueUs, endUs));
    return spans;
  }

  boolean isUnrecovered() {
    return unrecovered;
  }

  private void stopFailing(TopicPartition partition, long nowUs) {
    Long dueUs = failingSinceUs.remove(partition);
    if (dueUs != null) {
      waited(dueUs, nowUs);
    }
  }
}
