package metasim.core.metadata;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A topic's name, whether or not the topic exists. {@link Topics} makes one for each name. */
public final class Topic {
  private final int index;
  private final String name;
  private TopicPartition[] partitions = new TopicPartition[0];

  /** The index counts from 0 within a run, so that arrays can stand in for maps. */
  public Topic(int index, String name) {
    this.index = index;
    this.name = name;
  }

  public int index() {
    return index;
  }

  public String name() {
    return name;
  }

  /** All who ask get the same object, which is therefore likely to be in the processor's cache. */
  public TopicPartition partition(int number) {
    if (number >= partitions.length) {
      int known = partitions.length;
      partitions = Arrays.copyOf(partitions, Math.max(number + 1, 2 * known));
      for (int added = known; added < partitions.length; added++) {
        partitions[added] = new TopicPartition(this, added);
      }
    }
    return partitions[number];
  }

  @Override
  public int hashCode() {
    return index;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Topic topic && index == topic.index;
  }

  @Override
  public String toString() {
    return name;
  }
}
