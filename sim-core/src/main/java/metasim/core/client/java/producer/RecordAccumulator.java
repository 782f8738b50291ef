package metasim.core.client.java.producer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import metasim.core.client.java.TopicRoute;
import metasim.core.metadata.Topic;

/** The batches that a producer holds, within {@code buffer.memory}. */
final class RecordAccumulator {
  /** What became of a record. */
  enum Appended {
    /** It joined a batch, and the sender has nothing new to do. */
    QUIETLY,
    /** It began or filled a batch, which wakes the sender. */
    WAKING_SENDER,
    NO_MEMORY
  }

  private final ProducerConfig config;
  private final Map<Topic, TopicQueues> topics = new HashMap<>(2);
  private final List<PartitionQueue> queues = new ArrayList<>(2);
  private long usedBytes;

  RecordAccumulator(ProducerConfig config) {
    this.config = config;
  }

  /** The queues that hold something. */
  List<PartitionQueue> queues() {
    return queues;
  }

  TopicQueues topic(TopicRoute route) {
    TopicQueues topic = topics.get(route.topic());
    if (topic == null) {
      topic = new TopicQueues(route);
      topics.put(route.topic(), topic);
    }
    topic.route = route;
    return topic;
  }

  Appended append(TopicQueues topic, int partition, long dueUs, long nowUs) {
    PartitionQueue queue = topic.queue(partition);
    ProducerBatch open = queue == null ? null : queue.last;
    if (open != null && open.hasRoom(config)) {
      open.add(dueUs, config.recordBytes());
      return open.hasRoom(config) ? Appended.QUIETLY : Appended.WAKING_SENDER;
    }
    if (usedBytes + config.allocationBytes() > config.bufferBytes()) {
      return Appended.NO_MEMORY;
    }
    if (queue == null) {
      queue = new PartitionQueue(topic, partition);
      topic.setQueue(partition, queue);
      queues.add(queue);
    }
    usedBytes += config.allocationBytes();
    queue.add(new ProducerBatch(queue, dueUs, config.recordBytes(), nowUs));
    return Appended.WAKING_SENDER;
  }

  /** The batch is acknowledged or has failed, and gives its memory back. */
  void finish(ProducerBatch batch) {
    PartitionQueue queue = batch.queue;
    batch.done = true;
    queue.remove(batch);

    usedBytes -= config.allocationBytes();
    if (queue.first == null) {
      queue.topic.setQueue(queue.partition.partition(), null);
      queues.remove(queue);
    }
  }

  void forEachBatch(Consumer<ProducerBatch> action) {
    for (PartitionQueue queue : queues) {
      for (ProducerBatch batch = queue.first; batch != null; batch = batch.next) {
        action.accept(batch);
      }
    }
  }

  void checkInvariants() {
    List<ProducerBatch> batches = new ArrayList<>();
    forEachBatch(batches::add);
    if (usedBytes != (long) batches.size() * config.allocationBytes()
        || usedBytes > config.bufferBytes()) {
      throw new IllegalStateException(
          batches.size() + " batches are said to take " + usedBytes + " bytes");
    }
  }
}
