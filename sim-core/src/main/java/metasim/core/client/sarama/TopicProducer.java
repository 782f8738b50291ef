package metasim.core.client.sarama;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.Producer;
import metasim.core.event.Reason;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Gives one topic's records their partitions, with the default hash partitioner. */
final class TopicProducer {
  private final SaramaProducer parent;
  private final Topic topic;
  private final Breaker breaker = new Breaker();
  private final Map<Integer, PartitionProducer> partitions = new HashMap<>();

  /** Where a warm client sends each partition, until that needs a {@link PartitionProducer}. */
  private @Nullable BrokerProducer[] warm = new BrokerProducer[0];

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
      PartitionProducer producer = partitions.get(partition);
      BrokerProducer broker = producer == null ? warmBroker(partition) : producer.steadyBroker();
      if (broker == null || !broker.isServing(image.partition(partition).leader())) {
        return false;
      }
    }
    return !breaker.isTripped();
  }

  /** Whether the cache has partitions for such a record, and no breaker stands in the way. */
  boolean isReadyFor(int key) {
    return !breaker.isTripped() && choices(key) > 0;
  }

  /** Refreshes if the cache has no partitions for such a record. */
  void lookUp(int key, Outcome then) {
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
  TopicPartition partition(int key) {
    TopicImage image = requireNonNull(parent.metadata.cached(topic));
    if (key != Producer.NO_KEY) {
      return new TopicPartition(topic, key % image.partitionCount());
    }
    int partition = parent.context.jitter().nextInt(image.partitionCount());
    while (!image.partition(partition).hasLeader()) {
      partition = parent.context.jitter().nextInt(image.partitionCount());
    }
    return new TopicPartition(topic, partition);
  }

  /** Returns false if the partition's channel is full. */
  boolean offer(Message message) {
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
