package metasim.core.client.sarama;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.Reason;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One topic's goroutine, which gives records their partitions with the default hash partitioner. A
 * lookup, or a partition whose own channel is full, holds up the topic's later records.
 */
final class TopicProducer {
  private final SaramaProducer parent;
  final Topic topic;
  private final Breaker breaker = new Breaker();
  private final Map<Integer, PartitionProducer> partitions = new HashMap<>();

  /** Where a warm client sends each partition, until that needs a {@link PartitionProducer}. */
  private @Nullable BrokerProducer[] warm = new BrokerProducer[0];

  private final Deque<UnassignedRecord> input = new ArrayDeque<>(1);

  /** It has its partition, whose channel is full. */
  private @Nullable Message stuck;

  private @Nullable Runnable blockedCaller;
  private int foreseen = Skippable.NONE;
  private boolean lookingUp;
  private boolean everLookedUp;

  TopicProducer(SaramaProducer parent, Topic topic) {
    this.parent = parent;
    this.topic = topic;
  }

  void startWarm(TopicImage image) {
    everLookedUp = true;
    warm = new BrokerProducer[image.partitionCount()];
    for (int partition = 0; partition < warm.length; partition++) {
      BrokerLink leader = parent.brokers.find(image.partition(partition).leader());
      if (leader != null) {
        leader.startWarm();
        warm[partition] = leader.producer(parent);
      }
    }
  }

  /** Whether every partition is sending to the leader that the image names. */
  boolean follows(TopicImage image) {
    for (int partition = 0; partition < image.partitionCount(); partition++) {
      BrokerProducer broker = steadyBroker(partition);
      if (broker == null || !broker.isServing(image.partition(partition).leader())) {
        return false;
      }
    }
    return !breaker.isTripped();
  }

  /** Null while the partition is between two brokers, or retrying. */
  @Nullable BrokerProducer steadyBroker(int partition) {
    BrokerProducer direct = warmBroker(partition);
    PartitionProducer producer = direct == null ? partitions.get(partition) : null;
    return producer == null ? direct : producer.steadyBroker();
  }

  /** The partition that the next record will get, unless it has to wait for one. */
  int foresee(int key) {
    if (lookingUp || stuck != null || !input.isEmpty() || !isReadyFor(key)) {
      return Skippable.NONE;
    }
    foreseen = choosePartition(key);
    return foreseen;
  }

  void onSkipped(int partition) {
    foreseen = Skippable.NONE;
    requireNonNull(steadyBroker(partition)).touch();
  }

  /** Returns false if the channel is full, and then calls {@code onUnblocked} when it has room. */
  boolean add(UnassignedRecord record, Runnable onUnblocked) {
    input.add(record);
    dispatch();
    blockedCaller = input.size() > parent.config.channelSize ? onUnblocked : null;
    return blockedCaller == null;
  }

  boolean hasWaitingRecords() {
    return !input.isEmpty();
  }

  void failWaiting(RecordFailure reason) {
    while (!input.isEmpty()) {
      parent.fail(input.remove(), reason);
    }
    dispatch();
  }

  void forgetCaller() {
    blockedCaller = null;
  }

  void reportPending() {
    input.forEach(record -> parent.context.probe().pending(topic, record.dueUs()));
  }

  /** Moves new records on to their partitions, as far as nothing blocks. */
  void dispatch() {
    while (!lookingUp && !parent.isStarting() && (stuck == null || offer(stuck))) {
      stuck = null;
      UnassignedRecord record = input.peek();
      if (record == null) {
        break;
      }
      if (isReadyFor(record.key())) {
        assign(input.remove());
      } else {
        lookingUp = true;
        parent.brokers.lock.read(() -> lookUp(record.key(), this::afterLookUp));
      }
    }
    if (blockedCaller != null && input.size() <= parent.config.channelSize) {
      blockedCaller.run();
      blockedCaller = null;
    }
  }

  private void afterLookUp(@Nullable RecordFailure failure) {
    if (failure == null) {
      assign(input.remove());
    } else {
      parent.fail(input.remove(), failure);
    }
    // Through the clock, since an open breaker answers from inside dispatch.
    parent
        .context
        .clock()
        .after(
            0,
            () -> {
              lookingUp = false;
              dispatch();
            });
  }

  private void assign(UnassignedRecord record) {
    boolean drawn = record.key() == Producer.NO_KEY && foreseen != Skippable.NONE;
    int partition = drawn ? foreseen : choosePartition(record.key());
    foreseen = Skippable.NONE;
    stuck = parent.admit(topic.partition(partition), record.dueUs());
  }

  /** Whether the cache has partitions for such a record, and no lock or breaker is in the way. */
  private boolean isReadyFor(int key) {
    return !parent.brokers.lock.keepsReadersOut() && !breaker.isTripped() && choices(key) > 0;
  }

  /** Refreshes if the cache has no partitions for such a record. */
  private void lookUp(int key, Outcome then) {
    Trigger trigger = everLookedUp ? Trigger.MISSING : Trigger.START;
    everLookedUp = true;
    breaker.guard(
        parent.context,
        TopicPartition.unpartitioned(topic),
        outcome -> {
          if (choices(key) > 0) {
            outcome.accept(null);
          } else {
            parent.metadata.refresh(
                new Refresh(List.of(topic), trigger, Reason.NEEDS_PARTITION), outcome);
          }
        },
        failure ->
            then.accept(failure != null || choices(key) > 0 ? failure : RecordFailure.NO_LEADER));
  }

  /** A key goes to any partition; a record without one, to a random partition that has a leader. */
  private int choosePartition(int key) {
    TopicImage image = requireNonNull(parent.metadata.cached(topic));
    if (key != Producer.NO_KEY) {
      return key % image.partitionCount();
    }
    int partition = parent.context.jitter().nextInt(image.partitionCount());
    while (!image.partition(partition).hasLeader()) {
      partition = parent.context.jitter().nextInt(image.partitionCount());
    }
    return partition;
  }

  /** Returns false if the partition's channel is full. */
  private boolean offer(Message message) {
    BrokerProducer direct = warmBroker(message.partition().partition());
    if (direct != null && !direct.isAbandoned()) {
      direct.add(message);
      return true;
    }
    PartitionProducer producer = producerOf(message.partition());
    if (producer.isFull()) {
      return false;
    }
    producer.add(message);
    return true;
  }

  PartitionProducer producerOf(TopicPartition partition) {
    int index = partition.partition();
    PartitionProducer producer = partitions.get(index);
    if (producer == null) {
      BrokerProducer bound = warmBroker(index);
      if (bound != null) {
        warm[index] = null;
      }
      producer = new PartitionProducer(parent, partition, bound);
      partitions.put(index, producer);
    }
    return producer;
  }

  private @Nullable BrokerProducer warmBroker(int partition) {
    return partition < warm.length ? warm[partition] : null;
  }

  private int choices(int key) {
    TopicImage image = parent.metadata.cached(topic);
    return image == null
        ? 0
        : image.partitionCount() - (key == Producer.NO_KEY ? image.leaderlessPartitions() : 0);
  }
}
