package metasim.core.cluster.broker;

import static metasim.core.protocol.ProduceRequest.ACKS_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.Weights;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationTest {
  private static final Version OLD = Version.latest(3, 5);
  private static final Version NEW = Version.latest(4, 3);

  private BrokerRig rig = new BrokerRig();

  @Test
  void healthyWriteCostsOnlyTheTwoNetworkEvents() {
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    assertThat(rig.runMs(20)).isEqualTo(2);
    assertThat(peer.only().response()).isSameAs(ProduceResponse.SUCCESS);
    assertThat(takesWritesAtOnce(rig)).isTrue();
  }

  @Test
  void deadFollowerHoldsUpTheWholeConnectionUntilItLeavesTheIsr() {
    rig.crash(3);
    BrokerRig.Peer held =
        rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0, 2), MetadataRequest.ALL_TOPICS);
    BrokerRig.Peer other = rig.connectedTo(1).send(rig.produce(1, 0));
    rig.runMs(8_000);
    assertThat(held.answers).isEmpty();
    assertThat(other.only().errors()).isEmpty();
    assertThat(takesWritesAtOnce(rig)).isFalse();

    rig.decide(0, 1, 0, 1, 2);
    rig.apply(1);
    rig.runMs(20);
    assertThat(held.answers.get(0).errors()).isEmpty();
    assertThat(((MetadataResponse) held.answers.get(1).response()).image().version()).isEqualTo(1);
  }

  @Test
  void consumersSeeNothingAboveTheHighWatermark() {
    rig.pause(3);
    rig.connectedTo(1).send(rig.produce(1, 0));
    BrokerRig.Peer reader = rig.connectedTo(1).send(rig.fetch(0, 0), rig.fetch(0, 0));
    rig.runMs(700);
    assertThat(((FetchResponse) reader.only().response()).reached()).isEmpty();
    rig.resume(3);
    rig.runMs(400);
    assertThat(((FetchResponse) reader.answers.get(1).response()).reached()).hasSize(1);
  }

  @Test
  void stalledFollowerLeavesTheIsrOnlyAfterWritesHaveTimedOut() {
    rig.pause(3);
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(30_000);
    assertThat(rig.state(0).isr()).containsExactly(1, 2, 3);
    rig.runMs(15_100);
    assertThat(peer.only().errors()).containsExactly(ErrorCode.REQUEST_TIMED_OUT);
    assertThat(rig.state(0).isr()).containsExactly(1, 2);
    assertThat(rig.state(1).isr()).as("an idle partition").containsExactly(2, 3, 1);
  }

  @Test
  void followerThatIsCopyingItsBacklogHoldsWritesUpIfItWasLatelyInSync() {
    assertThat(writeMsAsFollowerReturns(0, 100)).isBetween(1_800.0, 2_100.0);
    assertThat(writeMsAsFollowerReturns(0, 29_000))
        .as("until 30 s are over")
        .isBetween(850.0, 1_000.0);
    assertThat(writeMsAsFollowerReturns(0, 31_000)).as("after them").isLessThan(20);
    assertThat(writeMsAsFollowerReturns(1, 3_000)).as("in a new epoch").isLessThan(20);
  }

  /** The backlog takes 2 s to copy. */
  private double writeMsAsFollowerReturns(int leaderEpoch, double awayMs) {
    rig = new BrokerRig();
    rig.crash(3);
    rig.decide(0, 1, leaderEpoch, 1, 2);
    rig.apply(1, 2);
    RecordBatch large = new RecordBatch(new TopicPartition(rig.topic, 0), 0, 200_000_000);
    rig.runMs(awayMs - 10);
    rig.connectedTo(1).send(new ProduceRequest(1, 0, List.of(large)));
    rig.runMs(10);
    rig.start(3).openPort();
    rig.apply(3);
    rig.runMs(100);
    double sentMs = rig.nowMs();
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(3_000);
    return peer.only().atMs() - sentMs;
  }

  @Test
  void followerRejoinsTheIsrOnceItHasCopiedWhatItMissed() {
    rig.crash(3);
    rig.decide(0, 1, 0, 1, 2);
    rig.apply(1, 2);
    RecordBatch large = new RecordBatch(new TopicPartition(rig.topic, 0), 0, 200_000_000);
    rig.connectedTo(1).send(new ProduceRequest(1, 0, List.of(large)));
    rig.runMs(100);
    rig.start(3).openPort();
    rig.apply(3);
    rig.runMs(1_900);
    assertThat(rig.state(0).isr()).containsExactly(1, 2);
    rig.runMs(300);
    assertThat(rig.state(0).isr()).containsExactly(1, 2, 3);
    assertThat(takesWritesAtOnce(rig)).isTrue();
  }

  @Test
  void absentFollowerAlsoCopiesWhatSleepingProducersWrote() {
    rig.crash(3);
    rig.decide(0, 1, 0, 1, 2);
    rig.apply(1, 2);
    rig.dataPlane
        .skippedWrites(rig.topic)
        .add(3e6 * rig.world.scenario().fleets().get(0).recordBytes(), Weights.EVEN);
    rig.start(3).openPort();
    rig.apply(3);
    rig.runMs(1_000);
    assertThat(rig.state(0).isr()).containsExactly(1, 2);
    rig.runMs(300);
    assertThat(rig.state(0).isr()).containsExactly(1, 2, 3);
  }

  @ParameterizedTest
  @CsvSource({"true, 1000, 1100", "false, 0, 150"})
  void followerThatComesBeforeTheNewLeaderBacksOff(boolean early, double leastMs, double mostMs) {
    rig.decide(0, 3, 1, 1, 2, 3);
    if (early) {
      rig.apply(1, 2);
    } else {
      rig.apply(3);
    }
    rig.runMs(50);
    rig.apply(1, 2, 3);
    rig.runMs(40);
    BrokerRig.Peer peer = rig.connectedTo(3).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(2_000);
    assertThat(peer.only().errors()).isEmpty();
    assertThat(peer.only().atMs()).isBetween(leastMs, mostMs);
  }

  @ParameterizedTest
  @CsvSource({"3.9.0, 1000, 1600", "3.9.1, 0, 600", "4.0.0, 1000, 1600", "4.1, 0, 600"})
  void newEpochUnderTheSameLeaderCostsABackoffUnlessTheOldAnswerIsIgnored(
      String version, double leastMs, double mostMs) {
    rig = new BrokerRig(Version.parse(version).orElseThrow(), Map.of());
    rig.decide(0, 1, 1, 1, 2);
    rig.apply(1, 2, 3);
    rig.runMs(50);
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(2_000);
    assertThat(peer.only().atMs()).isBetween(leastMs, mostMs);
  }

  @Test
  void parkedWriteIsRefusedWithAHintWhenLeadershipMoves() {
    rig.pause(3);
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(10);
    rig.decide(0, 2, 1, 1, 2);
    rig.apply(1);
    rig.runMs(100);
    PartitionError rejection = ((ProduceResponse) peer.only().response()).refusals().get(0);
    assertThat(rejection.error()).isEqualTo(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    assertThat(rejection.hint().leader().id()).isEqualTo(2);
  }

  @Test
  void minimumIsrRefusesOnlyWritesThatWaitForTheIsr() {
    rig = new BrokerRig(OLD, Map.of("min.insync.replicas", "2"));
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 2), rig.produce(1, 2));
    rig.runMs(20);
    assertThat(peer.answers.get(0).errors()).containsExactly(ErrorCode.NOT_ENOUGH_REPLICAS);
    assertThat(peer.answers.get(1).errors()).isEmpty();
  }

  @Test
  void minimumIsrIsCappedAtTheReplicaCountInLaterReleases() {
    rig = new BrokerRig(NEW, Map.of("min.insync.replicas", "2"));
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 2));
    rig.runMs(20);
    assertThat(peer.only().errors()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3, 5, NOT_ENOUGH_REPLICAS_AFTER_APPEND", "4, 3, REQUEST_TIMED_OUT"})
  void writeParkedWhileTheIsrFallsBelowItsMinimumFails(int major, int minor, ErrorCode expected) {
    rig = new BrokerRig(Version.latest(major, minor), Map.of("min.insync.replicas", "3"));
    rig.crash(3);
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.produce(ACKS_ALL, 0));
    rig.runMs(10);
    rig.decide(0, 1, 0, 1, 2);
    rig.apply(1, 2);
    rig.runMs(31_000);
    assertThat(peer.only().errors()).containsExactly(expected);
  }

  private static boolean takesWritesAtOnce(BrokerRig rig) {
    return rig.dataPlane.takesWritesAtOnce(new TopicPartition(rig.topic, 0), rig.state(0), true);
  }
}
