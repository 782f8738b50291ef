package metasim.core.metrics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.incident.ClientHistory;
import metasim.core.incident.Wait;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;

/** When one client was stalled on any partition. */
final class Stalls {
  private final long thresholdUs;
  private final ClientHistory history;
  private final List<Span> spans = new ArrayList<>(1);
  private final Map<TopicPartition, RecordBatch> oldestFailed = new LinkedHashMap<>();
  private boolean unrecovered;

  Stalls(long thresholdUs, ClientHistory history) {
    this.history = history;
    this.thresholdUs = thresholdUs;
  }

  /**
   * Stalls are learnt as they end, so only the latest spans can overlap a new one. Where they do,
   * the earlier explanation stands: a partition is blamed only for the time that it adds.
   */
  void waited(RecordBatch batch, long nowUs) {
    long dueUs = batch.dueUs(0);
    if (nowUs - dueUs <= thresholdUs) {
      return;
    }
    int first = spans.size();
    while (first > 0 && spans.get(first - 1).toUs() >= dueUs) {
      first--;
    }
    List<Span> overlapped = spans.subList(first, spans.size());
    List<Wait> waits = new ArrayList<>(4);
    long explainedUs = dueUs;
    for (Span span : overlapped) {
      history.explain(batch, explainedUs, span.fromUs(), waits);
      if (waits.isEmpty()) {
        waits = span.waits();
      } else {
        waits.addAll(span.waits());
      }
      explainedUs = span.toUs();
    }
    history.explain(batch, explainedUs, nowUs, waits);
    overlapped.clear();
    spans.add(new Span(waits.get(0).fromUs(), nowUs, waits));
  }

  void failed(RecordBatch batch) {
    oldestFailed.merge(
        batch.partition(), batch, (one, other) -> one.dueUs(0) <= other.dueUs(0) ? one : other);
  }

  void succeeded(TopicPartition partition, long nowUs) {
    if (!oldestFailed.isEmpty()) {
      stopFailing(partition, nowUs);
      stopFailing(TopicPartition.unpartitioned(partition.topic()), nowUs);
    }
  }

  boolean isFailing() {
    return !oldestFailed.isEmpty();
  }

  /** The client is gone, and its stalls with it. */
  void closed(long nowUs) {
    oldestFailed.values().forEach(batch -> waited(batch, nowUs));
    oldestFailed.clear();
  }

  void stillWaiting(RecordBatch batch, long endUs) {
    waited(batch, endUs);
    unrecovered |= endUs - batch.dueUs(0) > thresholdUs;
  }

  List<Span> finish(long endUs) {
    oldestFailed.values().forEach(batch -> stillWaiting(batch, endUs));
    return spans;
  }

  boolean isUnrecovered() {
    return unrecovered;
  }

  private void stopFailing(TopicPartition partition, long nowUs) {
    RecordBatch oldest = oldestFailed.remove(partition);
    if (oldest != null) {
      waited(oldest, nowUs);
    }
  }
}
