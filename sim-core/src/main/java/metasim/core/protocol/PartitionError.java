package metasim.core.protocol;

import java.util.List;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One partition's error in an answer. */
public record PartitionError(TopicPartition partition, ErrorCode error, @Nullable LeaderHint hint) {
  public static @Nullable PartitionError find(
      List<PartitionError> refusals, TopicPartition partition) {
    for (int i = 0; i < refusals.size(); i++) {
      if (refusals.get(i).partition().equals(partition)) {
        return refusals.get(i);
      }
    }
    return null;
  }

  /** KIP-951: the leader as the responding broker knows it, which may be out of date too. */
  public record LeaderHint(BrokerInfo leader, int leaderEpoch) {}
}
