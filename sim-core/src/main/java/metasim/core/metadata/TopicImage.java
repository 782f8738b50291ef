package metasim.core.metadata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.settings.Config;
import org.jspecify.annotations.Nullable;

/**
 * One topic at one moment. A topic that did not change keeps its image, so {@code ==} is a quick
 * test.
 */
public final class TopicImage {
  private final Topic topic;
  private final long id;
  private final Config config;
  private final PartitionState[] partitions;
  private final int leaderlessPartitions;
  private final int replicaEntries;
  private int @Nullable [] leaderIds;
  private @Nullable Map<Integer, TopicImage> withOneLeaderMoved;

  /** The {@code id} tells a topic from an earlier one of the same name. */
  public TopicImage(Topic topic, long id, Config config, List<PartitionState> partitions) {
    this.topic = topic;
    this.id = id;
    this.config = config;
    this.partitions = partitions.toArray(new PartitionState[0]);
    int leaderless = 0;
    int entries = 0;
    for (PartitionState partition : this.partitions) {
      leaderless += partition.hasLeader() ? 0 : 1;
      entries += partition.replicas().size() + partition.isr().size();
    }
    this.leaderlessPartitions = leaderless;
    this.replicaEntries = entries;
  }

  public TopicImage withPartitions(List<PartitionState> changed) {
    return new TopicImage(topic, id, config, changed);
  }

  /** This image with one leader moved. Clients that follow the same hint share the result. */
  public TopicImage withLeader(int partition, int leader, int leaderEpoch) {
    PartitionState old = partitions[partition];
    PartitionState moved =
        new PartitionState(leader, leaderEpoch, old.partitionEpoch(), old.replicas(), old.isr());
    if (withOneLeaderMoved == null) {
      withOneLeaderMoved = new HashMap<>();
    }
    TopicImage shared = withOneLeaderMoved.get(partition);
    if (shared == null || !shared.partition(partition).equals(moved)) {
      List<PartitionState> changed = new ArrayList<>(partitions());
      changed.set(partition, moved);
      shared = withPartitions(changed);
      withOneLeaderMoved.put(partition, shared);
    }
    return shared;
  }

  public Topic topic() {
    return topic;
  }

  public long id() {
    return id;
  }

  public Config config() {
    return config;
  }

  public int partitionCount() {
    return partitions.length;
  }

  public PartitionState partition(int partition) {
    return partitions[partition];
  }

  public List<PartitionState> partitions() {
    return Collections.unmodifiableList(Arrays.asList(partitions));
  }

  /** Whether the broker leads any partition. */
  public boolean hasLeader(int brokerId) {
    if (leaderIds == null) {
      leaderIds =
          Arrays.stream(partitions).mapToInt(PartitionState::leader).distinct().sorted().toArray();
    }
    return Arrays.binarySearch(leaderIds, brokerId) >= 0;
  }

  public int leaderlessPartitions() {
    return leaderlessPartitions;
  }

  /**
   * The length of all replica and ISR lists together, on which a Metadata answer's size depends.
   */
  public int replicaEntries() {
    return replicaEntries;
  }
}
