package metasim.core.client.java.producer;

import static java.util.Objects.requireNonNull;

import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One partition's unfinished batches, oldest first, those in flight included. It exists only while
 * it has one.
 */
final class PartitionQueue {
  final TopicPartition partition;
  final TopicQueues topic;
  @Nullable ProducerBatch first;
  @Nullable ProducerBatch last;

  /** Batches that are not in flight. */
  int waiting;

  /** Its place among the accumulator's queues. */
  int index;

  /** Whether the sender has it in an outbox, or among those without a leader. */
  boolean listed;

  /** Whether the current pass of the sender has found that its head may leave. */
  boolean leaves;

  PartitionQueue(TopicQueues topic, int partition) {
    this.partition = topic.route.topic().partition(partition);
    this.topic = topic;
  }

  void add(ProducerBatch batch) {
    if (last == null) {
      first = batch;
    } else {
      last.next = batch;
    }
    last = batch;
    waiting++;
  }

  void remove(ProducerBatch batch) {
    ProducerBatch before = null;
    for (ProducerBatch other = first; other != batch; other = before.next) {
      before = requireNonNull(other);
    }
    if (before == null) {
      first = batch.next;
    } else {
      before.next = batch.next;
    }
    last = last == batch ? before : last;
    waiting -= batch.inFlight ? 0 : 1;
  }

  /** The oldest batch that is not in flight. Only call it while one is waiting. */
  ProducerBatch head() {
    ProducerBatch batch = requireNonNull(first);
    while (batch.inFlight) {
      batch = requireNonNull(batch.next);
    }
    return batch;
  }

  /** Whether it has no backlog, and no batch that has failed. */
  boolean isPrompt() {
    ProducerBatch oldest = requireNonNull(first);
    return waiting <= 1 && oldest.attempts == (oldest.inFlight ? 1 : 0);
  }

  Sequences.Counter counter() {
    return topic.counter(partition.partition());
  }

  int leaderEpoch() {
    PartitionState state = topic.route.partition(partition.partition());
    return state == null ? PartitionState.NO_EPOCH : state.leaderEpoch();
  }
}
