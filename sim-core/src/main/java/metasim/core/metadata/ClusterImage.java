package metasim.core.metadata;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The whole cluster at one moment: its live brokers and its topics. */
public final class ClusterImage {
  public static final ClusterImage EMPTY =
      new ClusterImage(-1, BrokerList.EMPTY, new TopicImage[0]);

  private final long version;
  private final BrokerList brokers;
  private final @Nullable TopicImage[] byTopicIndex;
  private final List<TopicImage> topics;

  private ClusterImage(long version, BrokerList brokers, @Nullable TopicImage[] byTopicIndex) {
    this.version = version;
    this.brokers = brokers;
    this.byTopicIndex = byTopicIndex;
    this.topics = Arrays.stream(byTopicIndex).filter(Objects::nonNull).toList();
  }

  /** The image that follows this one. Topics that are not named stay shared. */
  public ClusterImage next(
      long nextVersion,
      BrokerList nextBrokers,
      Collection<TopicImage> changed,
      Collection<Topic> deleted) {
    int length = byTopicIndex.length;
    for (TopicImage image : changed) {
      length = Math.max(length, image.topic().index() + 1);
    }
    @Nullable TopicImage[] images = Arrays.copyOf(byTopicIndex, length);
    for (Topic topic : deleted) {
      images[topic.index()] = null;
    }
    for (TopicImage image : changed) {
      images[image.topic().index()] = image;
    }
    return new ClusterImage(nextVersion, nextBrokers, images);
  }

  /** Rises with each committed change. Kafka shows no such number to its clients. */
  public long version() {
    return version;
  }

  public BrokerList brokers() {
    return brokers;
  }

  public List<TopicImage> topics() {
    return topics;
  }

  public @Nullable TopicImage topic(Topic topic) {
    return topic.index() < byTopicIndex.length ? byTopicIndex[topic.index()] : null;
  }

  /** 0 if there is no such topic. */
  public int partitionCount(Topic topic) {
    TopicImage image = topic(topic);
    return image == null ? 0 : image.partitionCount();
  }

  /** Null unless the partition has a leader that is among the live brokers. */
  public @Nullable BrokerInfo leader(TopicPartition partition) {
    PartitionState state = partition(partition);
    return state == null ? null : brokers.find(state.leader());
  }

  public @Nullable PartitionState partition(TopicPartition partition) {
    TopicImage image = topic(partition.topic());
    return image == null
            || partition.partition() < 0
            || partition.partition() >= image.partitionCount()
        ? null
        : image.partition(partition.partition());
  }
}
