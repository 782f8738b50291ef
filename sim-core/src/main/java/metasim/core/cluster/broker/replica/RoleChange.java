package metasim.core.cluster.broker.replica;

import java.util.ArrayList;
import java.util.List;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a new image means for one of a broker's replicas.
 *
 * @param state null if the replica is to be deleted
 */
record RoleChange(TopicImage topic, TopicPartition partition, @Nullable PartitionState state) {
  /** The changes from one image to the next, in Kafka's order: deletions, leaders, followers. */
  static List<RoleChange> between(ClusterImage before, ClusterImage after, int brokerId) {
    List<RoleChange> changes = new ArrayList<>();
    for (TopicImage old : before.topics()) {
      TopicImage topic = after.topic(old.topic());
      if (topic != old) {
        addDeletions(changes, old, topic, brokerId);
      }
    }
    List<RoleChange> followers = new ArrayList<>();
    for (TopicImage topic : after.topics()) {
      TopicImage old = before.topic(topic.topic());
      for (int index = 0; topic != old && index < topic.partitionCount(); index++) {
        PartitionState state = topic.partition(index);
        PartitionState known = stateIn(old, topic, index);
        if (state != known && state.replicas().contains(brokerId) && !state.equals(known)) {
          (state.leader() == brokerId ? changes : followers)
              .add(new RoleChange(topic, topic.topic().partition(index), state));
        }
      }
    }
    changes.addAll(followers);
    return changes;
  }

  private static void addDeletions(
      List<RoleChange> changes, TopicImage old, @Nullable TopicImage topic, int brokerId) {
    for (int index = 0; index < old.partitionCount(); index++) {
      PartitionState state = stateIn(topic, old, index);
      if (state != old.partition(index)
          && old.partition(index).replicas().contains(brokerId)
          && (state == null || !state.replicas().contains(brokerId))) {
        changes.add(new RoleChange(old, old.topic().partition(index), null));
      }
    }
  }

  private static @Nullable PartitionState stateIn(
      @Nullable TopicImage image, TopicImage sameTopic, int index) {
    return image == null || image.id() != sameTopic.id() || index >= image.partitionCount()
        ? null
        : image.partition(index);
  }
}
