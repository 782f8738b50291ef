package metasim.core.metadata;

import org.jspecify.annotations.Nullable;

/** One partition's name. */
public record TopicPartition(Topic topic, int partition) {
  private static final int UNKNOWN = -1;

  /** Where a record belongs before it is given a partition. */
  public static TopicPartition unpartitioned(Topic topic) {
    return new TopicPartition(topic, UNKNOWN);
  }

  @Override
  public int hashCode() {
    return topic.index() * 8191 + partition;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TopicPartition that
        && partition == that.partition
        && topic.equals(that.topic);
  }

  @Override
  public String toString() {
    return partition == UNKNOWN ? topic.name() : topic + "-" + partition;
  }
}
