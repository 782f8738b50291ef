package metasim.core.client.java.producer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import metasim.core.client.ClientContext;
import metasim.core.client.Producer;
import metasim.core.client.java.Metadata;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.TopicImage;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a record's partition, as BuiltInPartitioner does (KIP-794), or StickyPartitionCache
 * before it.
 */
final class Partitioner {
  private final ProducerConfig config;
  private final ClientContext context;
  private final Metadata metadata;
  private final Sender sender;
  private boolean warm;

  Partitioner(ProducerConfig config, ClientContext context, Metadata metadata, Sender sender) {
    this.config = config;
    this.context = context;
    this.metadata = metadata;
    this.sender = sender;
  }

  /** The producer has been running, so it is part of the way through each topic's first share. */
  void startWarm() {
    warm = true;
  }

  /** It gives the same until a record has been noted. */
  int partition(TopicQueues topic, int partitionCount, int key) {
    if (key != Producer.NO_KEY && !config.ignoresKeys()) {
      // A key picks among all partitions, whether they have a leader or not.
      return key % partitionCount;
    }
    if (topic.stickyPartition == TopicQueues.NOT_STUCK
        || topic.stickyPartition >= partitionCount
        || hasHadItsShare(topic)) {
      boolean underWay =
          warm && config.sticksByBytes() && topic.stickyPartition == TopicQueues.NOT_STUCK;
      topic.stickyPartition = draw(topic, partitionCount);
      topic.stickyBytes =
          underWay ? (long) (context.jitter().nextDouble() * config.batchBytes()) : 0;
    }
    return topic.stickyPartition;
  }

  /** A record is about to join the partition that was last given for its topic. */
  void noteAppend(TopicQueues topic) {
    if (topic.stickyPartition != TopicQueues.NOT_STUCK) {
      addBytes(topic, !hasOpenBatch(topic));
    }
  }

  /** The same for one that is skipped. Returns whether it would have begun a batch. */
  boolean noteSkipped(TopicQueues topic, long dueUs) {
    if (topic.stickyPartition == TopicQueues.NOT_STUCK) {
      return true;
    }
    // Time goes back when records that were skipped early come again.
    boolean newBatch =
        topic.stickyBytes == 0
            || dueUs >= topic.skippedBatchEndUs
            || dueUs < topic.skippedBatchEndUs - config.lingerUs();
    if (newBatch) {
      topic.skippedBatchEndUs = dueUs + config.lingerUs();
    }
    addBytes(topic, newBatch);
    return newBatch;
  }

  /** Kafka counts the header of each new batch too, which a slow producer pays for every record. */
  private void addBytes(TopicQueues topic, boolean newBatch) {
    topic.stickyBytes += config.recordBytes() + (newBatch ? RecordBatch.HEADER_BYTES : 0);
  }

  /** A batch's worth, or up to two so that the open batch is finished. */
  private boolean hasHadItsShare(TopicQueues topic) {
    if (!config.sticksByBytes()) {
      // It moves on whenever a record would begin a batch, and so stays longest where none leaves.
      return topic.stickyBytes > 0
          && !hasOpenBatch(topic)
          && (context.nowUs() >= topic.skippedBatchEndUs
              || topic.stickyBytes >= config.batchBytes());
    }
    return topic.stickyBytes >= Math.max(1, config.batchBytes())
        && (!hasOpenBatch(topic) || topic.stickyBytes >= 2L * config.batchBytes());
  }

  private boolean hasOpenBatch(TopicQueues topic) {
    PartitionQueue queue = topic.queue(topic.stickyPartition);
    return queue != null && queue.last != null && queue.last.hasRoom(config);
  }

  /** Chooses among the partitions that have a leader, if any has. */
  private int draw(TopicQueues topic, int partitionCount) {
    BitSet used = topic.used == null ? usedBeforeTheRun(topic) : topic.used;
    int[] led =
        IntStream.range(0, partitionCount)
            .filter(partition -> leader(topic, partition) != null)
            .toArray();
    if (!config.sticksByBytes() && led.length > 1) {
      led = Arrays.stream(led).filter(partition -> partition != topic.stickyPartition).toArray();
    }
    // Kafka adapts to the queues only once the producer has had one for every partition.
    int[] available =
        config.adaptivePartitioning() && used.cardinality() >= partitionCount
            ? Arrays.stream(led).filter(partition -> isAvailable(topic, partition)).toArray()
            : new int[0];
    int partition;
    if (available.length > 0) {
      partition = drawByQueueLength(topic, available);
    } else {
      partition =
          led.length == 0
              ? context.jitter().nextInt(partitionCount)
              : led[context.jitter().nextInt(led.length)];
    }
    used.set(partition);
    topic.used = used;
    return partition;
  }

  private BitSet usedBeforeTheRun(TopicQueues topic) {
    BitSet used = new BitSet();
    TopicImage initial = context.surroundings().initial().image().topic(topic.route.topic());
    used.set(0, warm && initial != null ? initial.partitionCount() : 0);
    return used;
  }

  /** Partitions with shorter queues are likelier. */
  private int drawByQueueLength(TopicQueues topic, int[] candidates) {
    int weightMax = 1 + Arrays.stream(candidates).map(topic::waitingBatches).max().orElseThrow();
    while (true) {
      int partition = candidates[context.jitter().nextInt(candidates.length)];
      if (context.jitter().nextInt(weightMax) >= topic.waitingBatches(partition)) {
        return partition;
      }
    }
  }

  /** A partition with nothing queued stays in, however long its leader has taken nothing. */
  private boolean isAvailable(TopicQueues topic, int partition) {
    return topic.waitingBatches(partition) == 0
        || !sender.hasBeenUnavailable(requireNonNull(leader(topic, partition)));
  }

  private @Nullable BrokerInfo leader(TopicQueues topic, int partition) {
    return metadata.leader(topic.route, partition);
  }
}
