package metasim.core.cluster;

import static metasim.core.cluster.ClusterRig.TOPIC;
import static metasim.core.cluster.ClusterRig.broker;
import static metasim.core.cluster.ClusterRig.kraft;
import static metasim.core.metadata.PartitionState.NO_LEADER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import metasim.core.event.ClusterEvent;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who leads after each kind of change. Partition 0 starts on brokers 1, 2 and 3. */
class PartitionLeadersTest {
  private static final long FENCED_MS = 25_000;

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3", "zookeeper"})
  void aDeadBrokersPartitionsGoToTheFirstOtherReplicaAndItLeavesEveryIsr(String profile) {
    ClusterRig rig = ClusterRig.of(profile).brokers(8).start(1);
    List<PartitionState> before = rig.partitions();

    rig.crash(broker(2)).run(FENCED_MS);

    for (int index = 0; index < before.size(); index++) {
      List<Integer> survivors =
          before.get(index).replicas().stream().filter(id -> id != 2).toList();
      assertThat(rig.partition(index).isr()).isEqualTo(survivors);
      assertThat(rig.partition(index).leader()).isEqualTo(survivors.get(0));
    }
    assertThat(rig.all(ClusterEvent.ImageCommitted.class))
        .extracting(event -> ((ClusterEvent.ImageCommitted) event.detail()).newLeaders())
        .containsExactly(3L);
    assertThat(rig.all(ClusterEvent.LeadersApplied.class)).hasSize(7);
  }

  @ParameterizedTest
  @CsvSource({"3.5, 1", "3.6, 0", "zookeeper, 1"})
  void aFollowersDeathRaisesTheLeaderEpochOnlyInOlderClusters(String profile, int epoch) {
    ClusterRig rig = ClusterRig.of(profile).start(1).crash(broker(2)).run(FENCED_MS);

    assertThat(rig.partition(0).leaderEpoch()).isEqualTo(epoch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3", "zookeeper"})
  void aPartitionStaysOfflineUntilItsLastLeaderReturns(String profile) {
    ClusterRig rig = loseFollowerThenLeader(ClusterRig.of(profile));
    assertThat(rig.partition(0).leader()).isEqualTo(NO_LEADER);

    assertThat(rig.restart(broker(1)).run(FENCED_MS).partition(0).leader()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"3.8, -1", "3.9, 2", "zookeeper, 2"})
  void uncleanElectionIsHonouredByZookeeperAndByKraftFrom39(String profile, int leader) {
    ClusterRig.Builder builder = ClusterRig.of(profile).set("unclean.leader.election.enable", true);

    assertThat(loseFollowerThenLeader(builder).partition(0).leader()).isEqualTo(leader);
  }

  private static ClusterRig loseFollowerThenLeader(ClusterRig.Builder builder) {
    ClusterRig rig = builder.topic(1, 2).start(1).crash(broker(2)).run(FENCED_MS);
    return rig.crash(broker(1)).run(FENCED_MS).restart(broker(2)).run(FENCED_MS);
  }

  /** KIP-966. */
  @ParameterizedTest
  @CsvSource({"4.0, true, -1", "4.1, true, 2", "4.1, false, -1"})
  void aReplicaThatLeftTheIsrBelowItsMinimumCanLeadUnlessItCrashed(
      String version, boolean clean, int leader) {
    ClusterRig rig = kraft(version).set("min.insync.replicas", 2).topic(1, 2).start(1);
    rig.play(clean ? new NodeAction.Shutdown(broker(2)) : new NodeAction.Crash(broker(2)))
        .run(FENCED_MS);

    rig.crash(broker(1)).run(FENCED_MS).restart(broker(2)).run(FENCED_MS);

    assertThat(rig.partition(0).leader()).isEqualTo(leader);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3", "zookeeper"})
  void leadersMoveOnInOneBatchAndReturnOnRequest(String profile) {
    ClusterRig rig =
        ClusterRig.of(profile).start(1).play(new AdminAction.MoveLeaders(List.of())).run(3_000);
    assertThat(rig.images()).hasSize(2);
    assertThat(rig.partitions()).allMatch(state -> state.leader() == state.replicas().get(1));

    rig.play(new AdminAction.ElectPreferred(List.of(TOPIC))).run(3_000);

    assertThat(rig.partitions())
        .allMatch(state -> state.leader() == state.replicas().get(0) && state.leaderEpoch() == 2);
  }

  @ParameterizedTest
  @CsvSource({
    "3.5, true, 1",
    "4.3, true, 1",
    "zookeeper, true, 1",
    "4.3, false, 2",
    "zookeeper, false, 2"
  })
  void leadersReturnByThemselvesWithinTheCheckInterval(
      String profile, boolean enabled, int leader) {
    ClusterRig rig = ClusterRig.of(profile).set("auto.leader.rebalance.enable", enabled).start(1);

    rig.play(new AdminAction.MoveLeaders(List.of())).run(301_000);

    assertThat(rig.partition(0).leader()).isEqualTo(leader);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3", "zookeeper"})
  void aReassignmentKeepsTheOldReplicasUntilTheNewAreInSync(String profile) {
    AdminAction reassign =
        new AdminAction.Reassign(List.of(new AdminAction.Move(TOPIC, 0, List.of(4, 2, 3))));
    ClusterRig rig =
        ClusterRig.of(profile).start(1).pause(broker(4), 5_000).play(reassign).run(4_000);
    assertThat(rig.partition(0).replicas()).containsExactly(4, 2, 3, 1);
    assertThat(rig.partition(0).leader()).isEqualTo(1);

    rig.run(60_000);

    assertThat(rig.partition(0).replicas()).containsExactly(4, 2, 3);
    assertThat(rig.partition(0).leader()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.3", "zookeeper"})
  void aTopicGrowsAndIsRecreatedUnderANewIdOnTheLiveBrokers(String profile) {
    ClusterRig.Builder builder = ClusterRig.of(profile);
    ClusterRig rig = builder.start(1).crash(broker(2)).run(FENCED_MS);
    long firstId = rig.image().topics().get(0).id();

    rig.play(new AdminAction.AddPartitions(TOPIC, 30)).run(1_000);
    assertThat(rig.partitions().subList(24, 30)).allMatch(state -> state.isr().size() == 3);
    assertThat(rig.play(new AdminAction.DeleteTopic(TOPIC)).run(1_000).image().topics()).isEmpty();
    rig.play(new AdminAction.CreateTopic(builder.topicSpec(TOPIC))).run(1_000);

    assertThat(rig.image().topics().get(0).id()).isGreaterThan(firstId);
    assertThat(rig.partitions())
        .hasSize(24)
        .allMatch(
            state -> state.hasLeader() && state.leaderEpoch() == 0 && !state.isr().contains(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3"})
  void aPartitionCreatedOnABrokerThatDiedWhileStoppingIsLedOnceItReturns(String version) {
    ClusterRig.Builder builder = kraft(version).topic(1, 1);
    ClusterRig rig = builder.start(1).play(new NodeAction.Shutdown(broker(1))).run(20);
    rig.crash(broker(1)).play(new AdminAction.DeleteTopic(TOPIC)).run(500);
    rig.play(new AdminAction.CreateTopic(builder.topicSpec(TOPIC))).run(500);
    assertThat(rig.partition(0).leader()).isEqualTo(NO_LEADER);

    rig.run(FENCED_MS).restart(broker(1)).run(FENCED_MS);

    assertThat(rig.partition(0).leader()).isEqualTo(1);
  }

  @Test
  void aTopicIsKeptWhereDeletionIsTurnedOff() {
    ClusterRig rig = kraft("4.3").set("delete.topic.enable", false).start(1);

    rig.play(new AdminAction.DeleteTopic(TOPIC)).run(1_000);

    assertThat(rig.images()).hasSize(1);
    assertThat(rig.events())
        .containsExactly("delete topic orders (no effect: nothing could be changed)");
  }

  @ParameterizedTest
  @CsvSource({"4.3, 2, 5", "zookeeper, 2, 5", "4.3, 9, 0"})
  void aTopicThatAClientAsksForIsCreatedWithTheDefaultsIfTheyCanBeMet(
      String profile, int replicas, int partitions) {
    ClusterRig rig =
        ClusterRig.of(profile)
            .set("num.partitions", 5)
            .set("default.replication.factor", replicas)
            .start(1);
    Topic topic = rig.world.topics().named("invoices");

    rig.askFor(topic).run(1_000);

    assertThat(
            Stream.ofNullable(rig.image().topic(topic))
                .flatMap(image -> image.partitions().stream()))
        .hasSize(partitions)
        .allMatch(state -> state.isr().size() == replicas);
  }
}
