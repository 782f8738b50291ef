package metasim.core.cluster;

import metasim.core.cluster.control.CommittedState;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;

/** A partition's leader epoch never falls, and has one leader, who is in the ISR. */
final class LeaderEpochsOnlyRise implements Invariant {
  private final CommittedState committed;
  private ClusterImage checked;

  LeaderEpochsOnlyRise(CommittedState committed) {
    this.committed = committed;
    this.checked = committed.state().image();
  }

  @Override
  public void check() {
    ClusterImage image = committed.state().image();
    if (image == checked) {
      return;
    }
    for (TopicImage after : image.topics()) {
      TopicImage before = checked.topic(after.topic());
      if (before != null && before != after && before.id() == after.id()) {
        check(before, after);
      }
    }
    checked = image;
  }

  private static void check(TopicImage before, TopicImage after) {
    for (int index = 0; index < before.partitionCount(); index++) {
      PartitionState was = before.partition(index);
      PartitionState is = after.partition(index);
      int leastEpoch = was.leaderEpoch() + (is.leader() == was.leader() ? 0 : 1);
      if (is.leaderEpoch() < leastEpoch || (is.hasLeader() && !is.isr().contains(is.leader()))) {
        throw new IllegalStateException(
            after.topic().partition(index) + " went from " + was + " to " + is);
      }
    }
  }
}
