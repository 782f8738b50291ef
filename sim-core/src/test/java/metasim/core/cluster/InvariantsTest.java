package metasim.core.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.CommittedState;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.state.ClusterState;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import org.junit.jupiter.api.Test;

/** The invariants notice a history that is wrong. */
class InvariantsTest {
  private final ClusterRig rig = ClusterRig.kraft("4.3").start(1);
  private final ClusterState initial =
      ClusterState.initial(
          ClusterImage.EMPTY.next(0, rig.image().brokers(), rig.image().topics(), List.of()));
  private final CommittedState committed = new CommittedState(rig.world.events(), rig, initial);
  private final Node controller =
      new Node(rig.world, rig.world.network().newHost("controller-1"), 1, 0);

  @Test
  void aNewLeaderInTheOldEpochIsCaught() {
    Invariant invariant = new LeaderEpochsOnlyRise(committed);
    List<PartitionState> partitions = new ArrayList<>(rig.partitions());
    partitions.set(0, new PartitionState(2, 0, 1, List.of(1, 2, 3), List.of(1, 2, 3)));

    commit(rig.image().topics().get(0).withPartitions(partitions));

    assertThatThrownBy(invariant::check).hasMessageContaining("orders-0 went from");
  }

  @Test
  void aForkedHistoryIsCaught() {
    Invariant invariant = new CachesFollowTheLog(committed, List.of());

    commit(rig.image().topics().get(0));

    assertThatThrownBy(invariant::check).hasMessageContaining("two images");
  }

  @Test
  void twoLeadersOfOneEpochAreCaught() {
    List<ControlPlane.Claim> claims =
        new ArrayList<>(List.of(new ControlPlane.Claim(7, controller)));
    Invariant invariant = new OneControllerPerEpoch(() -> claims);
    invariant.check();

    claims.set(
        0,
        new ControlPlane.Claim(
            7, new Node(rig.world, rig.world.network().newHost("controller-2"), 2, 1)));

    assertThatThrownBy(invariant::check)
        .hasMessage("controller-1 and controller-2 both led epoch 7");
  }

  private void commit(TopicImage topic) {
    committed.record(
        new Commit(
            ClusterState.initial(
                ClusterImage.EMPTY.next(0, rig.image().brokers(), List.of(topic), List.of())),
            1),
        controller);
  }
}
