package metasim.core.client.franz;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.Reason;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.kernel.Timer;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.protocol.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * One topic's records: those that wait for the topic to be known, and each partition's. It places
 * them as the default {@code UniformBytesPartitioner} does.
 */
final class TopicQueues {
  /** Records without a key stay on one partition for this many bytes. */
  static final int STICKY_BYTES = 64 * 1024;

  private final FranzProducer producer;
  private final Topic topic;
  private final Map<Integer, PartitionQueue> queues = new TreeMap<>();

  /** The partitions whose queues are not prompt, as fast-forward asks that for every record. */
  private final BitSet hindered = new BitSet();

  private final List<UnassignedRecord> unplaced = new ArrayList<>(0);

  /** The image at time 0, to whose leaders a warm client has been writing with success. */
  private final @Nullable TopicImage warm;

  private @Nullable Timer expiry;
  private int lookups;
  private int unknownErrors;
  private int sticky = Skippable.NONE;
  private long stickyBytes;

  TopicQueues(FranzProducer producer, Topic topic, @Nullable TopicImage warm) {
    this.producer = producer;
    this.topic = topic;
    this.warm = warm;
    if (warm != null && !producer.context.fleet().keyed()) {
      stickyBytes = producer.context.jitter().nextInt(STICKY_BYTES);
    }
  }

  void add(int key, long dueUs) {
    int partition = partitionOf(key);
    if (partition != Skippable.NONE) {
      countPlaced();
      queue(partition).add(dueUs);
      return;
    }
    if (unplaced.isEmpty()) {
      lookups = 0;
      unknownErrors = 0;
      expiry =
          expiry != null
              ? expiry
              : producer.context.clock().timer(() -> failUnplaced(RecordFailure.DELIVERY_TIMEOUT));
      expiry.setAfter(producer.config.deliveryTimeoutUs);
    }
    unplaced.add(new UnassignedRecord(topic, key, dueUs));
    if (producer.metadata.isUsed(topic)) {
      producer.metadata.refreshIfOld(Trigger.MISSING, Reason.NEEDS_PARTITION);
    } else {
      producer.metadata.use(topic);
      producer.metadata.refreshUrgently(Trigger.START, Reason.NEEDS_PARTITION);
    }
  }

  /** The partition that such a record gets now, unless the topic is unknown. */
  int partitionOf(int key) {
    TopicImage image = producer.metadata.image(topic);
    if (image == null) {
      return Skippable.NONE;
    }
    if (key != Producer.NO_KEY) {
      return key % image.partitionCount();
    }
    if (sticky == Skippable.NONE || sticky >= image.partitionCount()) {
      sticky = drawPartition(producer.metadata.use(topic));
    }
    return sticky;
  }

  void countPlaced() {
    stickyBytes += producer.config.recordBytes;
    if (stickyBytes + producer.config.recordBytes >= STICKY_BYTES) {
      stickyBytes = 0;
      sticky = Skippable.NONE;
    }
  }

  boolean isPrompt(int partition) {
    return !hindered.get(partition);
  }

  boolean isAllPrompt() {
    return hindered.isEmpty();
  }

  void onRefreshed(ErrorCode missingTopicError) {
    if (producer.metadata.image(topic) == null) {
      onLoadError(missingTopicError);
      return;
    }
    KnownTopic known = producer.metadata.use(topic);
    for (PartitionQueue queue : List.copyOf(queues.values())) {
      int partition = queue.partition.partition();
      if (known.isConfirmed(partition)) {
        queue.resume(requireNonNull(producer.sinkOf(topic, partition)));
      } else if (known.errorOf(partition) != ErrorCode.NONE) {
        queue.onLoadError(known.errorOf(partition));
      }
    }
    if (sticky != Skippable.NONE && known.errorOf(sticky) != ErrorCode.NONE) {
      sticky = Skippable.NONE;
    }
    takeUnplaced().forEach(record -> add(record.key(), record.dueUs()));
  }

  void onLoadError(ErrorCode error) {
    List.copyOf(queues.values()).forEach(queue -> queue.onLoadError(error));
    unknownErrors += error == ErrorCode.UNKNOWN_TOPIC_OR_PARTITION ? 1 : 0;
    if (unknownErrors > producer.config.unknownRetriesMax) {
      failUnplaced(RecordFailure.UNKNOWN_TOPIC);
    } else if (++lookups > producer.config.retriesMax) {
      failUnplaced(RecordFailure.NO_RETRY_LEFT);
    }
  }

  void reportPending() {
    unplaced.forEach(record -> producer.context.probe().pending(topic, record.dueUs()));
    queues.values().forEach(PartitionQueue::reportPending);
  }

  private PartitionQueue queue(int partition) {
    PartitionQueue queue = queues.get(partition);
    if (queue == null) {
      Sink sink = producer.sinkOf(topic, partition);
      boolean proven =
          warm != null
              && sink != null
              && partition < warm.partitionCount()
              && warm.partition(partition).leader() == sink.brokerId;
      queue = new PartitionQueue(producer, topic.partition(partition), sink, proven, hindered);
      queues.put(partition, queue);
    }
    return queue;
  }

  /** Among those with a leader, if any has one, and in inverse proportion to its backlog. */
  private int drawPartition(KnownTopic known) {
    double[] sums = new double[known.partitionCount()];
    double sum = 0;
    for (int partition = 0; partition < sums.length; partition++) {
      PartitionQueue queue = queues.get(partition);
      if (known.errorOf(partition) == ErrorCode.NONE) {
        sum += 1.0 / (1 + (queue == null ? 0 : queue.records()));
      }
      sums[partition] = sum;
    }
    if (sum == 0) {
      return producer.context.jitter().nextInt(sums.length);
    }
    double drawn = producer.context.jitter().nextDouble() * sum;
    int partition = 0;
    while (partition < sums.length - 1 && sums[partition] <= drawn) {
      partition++;
    }
    return partition;
  }

  private List<UnassignedRecord> takeUnplaced() {
    List<UnassignedRecord> taken = List.copyOf(unplaced);
    unplaced.clear();
    if (expiry != null) {
      expiry.cancel();
    }
    return taken;
  }

  private void failUnplaced(RecordFailure failure) {
    List<UnassignedRecord> failed = takeUnplaced();
    failed.forEach(record -> record.fail(producer.context, failure));
    producer.release(failed.size());
  }
}
