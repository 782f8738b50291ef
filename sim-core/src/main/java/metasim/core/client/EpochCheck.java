package metasim.core.client;

import java.util.ArrayList;
import java.util.List;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.protocol.PartitionError;
import org.jspecify.annotations.Nullable;

/**
 * KIP-320: a client keeps what it knows of a partition when an answer has an older leader epoch.
 */
public final class EpochCheck {
  private EpochCheck() {}

  /** The answer itself, unless it is older for some partition. A re-created topic starts afresh. */
  public static TopicImage merge(@Nullable TopicImage cached, TopicImage answer) {
    if (cached == null || cached == answer || cached.id() != answer.id()) {
      return answer;
    }
    List<PartitionState> merged = null;
    int kept = 0;
    for (int partition = 0;
        partition < Math.min(cached.partitionCount(), answer.partitionCount());
        partition++) {
      PartitionState known = cached.partition(partition);
      if (known.leaderEpoch() > answer.partition(partition).leaderEpoch()) {
        merged = merged == null ? new ArrayList<>(answer.partitions()) : merged;
        merged.set(partition, known);
        kept++;
      }
    }
    if (merged == null) {
      return answer;
    }
    return kept == cached.partitionCount() && kept == merged.size()
        ? cached
        : answer.withPartitions(merged);
  }

  /** Whether the answer has a partition that is new to the client, or has a higher epoch. */
  public static boolean hasNews(@Nullable TopicImage cached, TopicImage answer) {
    if (cached == answer) {
      return false;
    }
    if (cached == null
        || cached.id() != answer.id()
        || cached.partitionCount() < answer.partitionCount()) {
      return true;
    }
    for (int partition = 0; partition < answer.partitionCount(); partition++) {
      if (answer.partition(partition).leaderEpoch() > cached.partition(partition).leaderEpoch()) {
        return true;
      }
    }
    return false;
  }

  /** KIP-951: the topic with the hinted leader, or as it was unless the hint's epoch is higher. */
  public static TopicImage follow(
      TopicImage cached, int partition, PartitionError.LeaderHint hint) {
    if (partition >= cached.partitionCount()
        || hint.leaderEpoch() <= cached.partition(partition).leaderEpoch()) {
      return cached;
    }
    return cached.withLeader(partition, hint.leader().id(), hint.leaderEpoch());
  }
}
