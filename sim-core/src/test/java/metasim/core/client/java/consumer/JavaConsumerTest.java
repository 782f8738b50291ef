package metasim.core.client.java.consumer;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.RunOptions;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Assigned;
import metasim.core.event.ClientEvent.LeaderHintFollowed;
import metasim.core.event.ClientEvent.RequestSent;
import metasim.core.protocol.Api;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaConsumerTest extends SeededTest {
  private static TestScenario reading(TestFleet group) {
    return new TestScenario(Version.latest(4, 3), Map.of("offsets.topic.num.partitions", "3"))
        .with(group)
        .with(producers("java-4.3").named("writers").rate(10));
  }

  private static double ofGroup(TracedRun result, Metric metric) {
    return result.fleets().get("app").get(metric);
  }

  private static void assertReadsEveryRecordOnce(TracedRun result) {
    assertThat(ofGroup(result, Metric.RECORDS))
        .isPositive()
        .isCloseTo(result.fleets().get("writers").get(Metric.RECORDS), within(2.0));
    assertThat(ofGroup(result, Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"java-3.5", "java-4.3"})
  void settledGroupReadsAtOnceAndOpensNothing(String client) {
    TracedRun result = reading(consumers(client).count(2)).lasting(10).trace(seed);
    assertReadsEveryRecordOnce(result);
    assertThat(ofGroup(result, Metric.MAX_LATENCY_MS)).isLessThan(50);
    assertThat(ofGroup(result, Metric.CONNECTION_ATTEMPTS)).isZero();
    assertThat(ofGroup(result, Metric.REBALANCES)).isZero();
  }

  @Test
  void recordsDeletedWithTheirTopicAreNotWaitedFor() {
    TracedRun result =
        reading(consumers("java-4.3"))
            .at(1, new NetworkAction.Partition(List.of(new Target.Fleet("app")), List.of(), null))
            .at(3, new AdminAction.DeleteTopic(TestScenario.TOPIC))
            .lasting(6)
            .trace(seed);
    assertThat(ofGroup(result, Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void commitsDoNotPileUpBehindACoordinatorThatIsSilent() {
    TestScenario test =
        reading(consumers("java-4.3").coordinator(1).set("auto.commit.interval.ms", 1)).lasting(7);
    RunOptions exact = new RunOptions(null, true);
    long unhindered = test.events(exact);
    test.at(0.5, new NodeAction.Pause(TestScenario.broker(1), Duration.ofSeconds(6)));
    assertThat(test.events(exact)).isLessThan(unhindered / 3);
  }

  @Test
  void fetchMinBytesHoldsRecordsUntilTheWaitIsOver() {
    TracedRun result =
        reading(consumers("java-4.3").set("fetch.min.bytes", 1_000_000)).lasting(10).trace(seed);
    assertThat(ofGroup(result, Metric.MAX_LATENCY_MS)).isBetween(450.0, 550.0);
  }

  @ParameterizedTest
  @CsvSource({"java-3.5, true", "java-4.3, false"})
  void leaderChangeCausesNoRebalance(String client, boolean ignoresHints) {
    TracedRun result =
        reading(consumers(client).count(2))
            .at(1, new AdminAction.MoveLeaders(List.of(TestScenario.TOPIC)))
            .lasting(10)
            .trace(seed);
    assertReadsEveryRecordOnce(result);
    assertThat(ofGroup(result, Metric.REBALANCES)).isZero();
    assertThat(
            result.times(RequestSent.class, e -> e.request().api() == Api.OFFSET_FOR_LEADER_EPOCH))
        .isNotEmpty();
    assertThat(result.times(LeaderHintFollowed.class).isEmpty()).isEqualTo(ignoresHints);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void crashOfAnyBrokerCausesNoRebalance(int brokerId) {
    TracedRun result =
        reading(consumers("java-3.5").count(2))
            .at(1, new NodeAction.Crash(broker(brokerId)))
            .lasting(15)
            .trace(seed);
    assertReadsEveryRecordOnce(result);
    assertThat(ofGroup(result, Metric.REBALANCES)).isZero();
    assertThat(ofGroup(result, Metric.RECOVERY_S)).isBetween(7.0, 13.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void memberThatLeavesOrJoinsCausesExactlyOneRebalance(int count) {
    TracedRun result =
        reading(consumers("java-4.3").count(3))
            .at(1, new FleetAction.Scale("app", count, Duration.ZERO))
            .lasting(12)
            .trace(seed);
    assertReadsEveryRecordOnce(result);
    assertThat(ofGroup(result, Metric.REBALANCES)).isEqualTo(1);
    // The others learn of it from their next heartbeat.
    assertThat(result.times(Assigned.class, e -> e.generation() == 2))
        .singleElement()
        .matches(at -> at < 4.2);
  }

  @Test
  void newGroupWaitsForMoreMembersAndRebalancesOnce() {
    TracedRun result =
        reading(consumers("java-3.5").count(3).startingAt(1)).lasting(12).trace(seed);
    assertThat(ofGroup(result, Metric.REBALANCES)).isEqualTo(1);
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 2).get(0))
        .isBetween(7.0, 7.3);
    assertThat(ofGroup(result, Metric.DELAYED_RECORDS)).isZero();
  }

  @Test
  void groupThatResetsToEarliestReadsWhatCameBeforeIt() {
    TracedRun result =
        reading(consumers("java-4.3").startingAt(2).set("auto.offset.reset", "earliest"))
            .lasting(8)
            .trace(seed);
    assertThat(ofGroup(result, Metric.MAX_LATENCY_MS)).isBetween(4_500.0, 5_300.0);
  }

  @Test
  void addedPartitionsAreAssignedAfterTheGroupLeadersNextRefresh() {
    TracedRun result =
        reading(consumers("java-4.3").count(2).set("metadata.max.age.ms", 2_000))
            .at(1, new AdminAction.AddPartitions(TestScenario.TOPIC, 8))
            .lasting(10)
            .trace(seed);
    assertThat(ofGroup(result, Metric.REBALANCES)).isEqualTo(1);
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 4)).hasSize(1);
  }

  @Test
  void membersCutOffPastTheirSessionJoinAgain() {
    TracedRun result =
        reading(consumers("java-4.3").count(2).set("session.timeout.ms", 6_000))
            .at(
                1,
                new NetworkAction.Partition(
                    List.of(new Target.Fleet("app")), List.of(), Duration.ofSeconds(10)))
            .lasting(30)
            .trace(seed);
    assertReadsEveryRecordOnce(result);
    assertThat(result.total().errors()).containsKey("heartbeat:UNKNOWN_MEMBER_ID");
    assertThat(ofGroup(result, Metric.REBALANCES)).isPositive();
  }

  @Test
  void recordsThatNobodyHasReadLeaveTheGroupUnrecovered() {
    TracedRun result =
        reading(consumers("java-4.3").count(2))
            .at(1, new NetworkAction.Partition(List.of(new Target.Fleet("app")), List.of(), null))
            .lasting(6)
            .trace(seed);
    assertThat(ofGroup(result, Metric.UNRECOVERED_CLIENTS)).isEqualTo(2);
  }

  @Test
  void patternSubscriberPicksUpATopicThatIsCreated() {
    TestScenario scenario = new TestScenario();
    TracedRun result =
        scenario
            .with(
                consumers("java-4.3")
                    .topic("invoices")
                    .pattern("inv.*")
                    .set("metadata.max.age.ms", 2_000))
            .at(1, new AdminAction.CreateTopic(scenario.topic("invoices", List.of(List.of(1, 2)))))
            .lasting(6)
            .trace(seed);
    assertThat(ofGroup(result, Metric.REBALANCES)).isEqualTo(1);
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 1)).hasSize(1);
    assertThat(result.total().errors()).doesNotContainKey("metadata:UNKNOWN_TOPIC_OR_PARTITION");
  }
}
