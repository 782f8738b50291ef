package metasim.core.client.librdkafka;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.gaps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Assigned;
import metasim.core.event.ClientEvent.AttemptFailed;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RejoinNeeded;
import metasim.core.event.ClientEvent.RequestSent;
import metasim.core.event.Reason;
import metasim.core.initial.OffsetsTopic;
import metasim.core.kernel.Delay;
import metasim.core.model.BrokerModel;
import metasim.core.model.WaitReason;
import metasim.core.protocol.Api;
import metasim.core.protocol.GroupRequest;
import metasim.core.result.Figures;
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

/** Against figures derived by hand from librdkafka's source. */
class ConsumerTest extends SeededTest {
  private static final String CLIENT = "librdkafka-2.14";

  @Test
  void settledGroupReadsAtOnceAndOpensNothing() {
    Figures group = caughtUp(reading(consumers(CLIENT).count(2)).lasting(8).trace(seed));
    assertThat(group.get(Metric.MAX_LATENCY_MS)).isLessThan(50);
    assertThat(group.get(Metric.CONNECTION_ATTEMPTS)).isZero();
    assertThat(group.get(Metric.REBALANCES)).isZero();
  }

  @Test
  void leaderChangeIsValidatedAndCausesNoRebalance() {
    TracedRun result =
        reading(consumers(CLIENT).count(2))
            .at(1, new AdminAction.MoveLeaders(List.of(TestScenario.TOPIC)))
            .lasting(6)
            .trace(seed);
    assertThat(caughtUp(result).get(Metric.REBALANCES)).isZero();
    assertThat(
            result.times(RequestSent.class, e -> e.request().api() == Api.OFFSET_FOR_LEADER_EPOCH))
        .hasSizeGreaterThanOrEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void crashIsFoundByTheScanAndCausesNoRebalance(int coordinator) {
    TracedRun result =
        reading(consumers(CLIENT).coordinator(coordinator))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(16)
            .trace(seed);
    assertThat(caughtUp(result).get(Metric.REBALANCES)).isZero();
    assertThat(
            result.times(MetadataRequested.class, e -> e.reason() == Reason.SCAN_FINDS_LEADER_DOWN))
        .hasSizeBetween(6, 10);
    assertThat(
            result.times(RequestSent.class, e -> e.request().api() == Api.FIND_COORDINATOR).size()
                >= 6)
        .isEqualTo(coordinator == 2);
  }

  @Test
  void refusedPartitionIsLeftOutForTheFetchBackoff() {
    // It has read nothing, so it has no epoch to validate and fetches from the lagging leader.
    TracedRun result =
        new TestScenario()
            .assignment(List.of(List.of(1, 2)))
            .with(consumers(CLIENT).startingAt(0).set("fetch.error.backoff.ms", 1_500))
            .at(5, new NodeAction.StickApply(broker(2), null))
            .at(5, new AdminAction.MoveLeaders(List.of(TestScenario.TOPIC)))
            .lasting(12)
            .trace(seed);
    assertThat(
            gaps(
                result.times(
                    AttemptFailed.class, e -> e.api() == Api.FETCH && e.peer().brokerId() == 2)))
        .hasSizeGreaterThan(2)
        .allSatisfy(gap -> assertThat(gap).isCloseTo(1.5, within(0.02)));
  }

  @Test
  void laggingLeaderSetsOffALoopOfValidationsAndRefreshes() {
    TracedRun result =
        reading(consumers(CLIENT))
            .assignment(List.of(List.of(1, 2)))
            .at(1, new NodeAction.StickApply(broker(2), Duration.ofSeconds(1)))
            .at(1, new AdminAction.MoveLeaders(List.of(TestScenario.TOPIC)))
            .lasting(6)
            .trace(seed);
    assertThat(caughtUp(result).get(Metric.PEAK_QPS)).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void memberThatLeavesOrJoinsCausesExactlyOneRebalance(int count) {
    TracedRun result =
        reading(consumers(CLIENT).count(3))
            .at(1, new FleetAction.Scale("app", count, Duration.ZERO))
            .lasting(8)
            .trace(seed);
    assertThat(caughtUp(result).get(Metric.REBALANCES)).isEqualTo(1);
    assertThat(result.times(MetadataRequested.class, e -> e.reason() == Reason.ASSIGNING))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"latest, false", "beginning, true"})
  void newGroupReadsWhatCameBeforeItOnlyIfItResetsToTheStart(String reset, boolean delayed) {
    TestFleet fleet = consumers(CLIENT).startingAt(2).set("auto.offset.reset", reset);
    Figures group = reading(fleet).lasting(8).trace(seed).fleets().get("app");
    assertThat(group.get(Metric.RECORDS)).isPositive();
    assertThat(group.get(Metric.DELAYED_RECORDS) > 0).isEqualTo(delayed);
  }

  @Test
  void everyMemberThatFindsMorePartitionsRejoins() {
    TracedRun result =
        reading(consumers(CLIENT).count(2).set("topic.metadata.refresh.interval.ms", 4_000))
            .at(1, new AdminAction.AddPartitions(TestScenario.TOPIC, 8))
            .lasting(14)
            .trace(seed);
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 4)).isNotEmpty();
    assertThat(result.fleets().get("app").get(Metric.REBALANCES)).isBetween(1.0, 2.0);
  }

  @Test
  void memberCutOffGivesItsPartitionsUpAtItsOwnSessionTimeout() {
    List<Target> app = List.of(new Target.Fleet("app"));
    TracedRun result =
        reading(
                consumers(CLIENT)
                    .set("session.timeout.ms", 6_000)
                    .set("heartbeat.interval.ms", 1_000))
            .at(1, new NetworkAction.Partition(app, List.of(), Duration.ofSeconds(10)))
            .lasting(30)
            .trace(seed);
    assertThat(result.times(RejoinNeeded.class, e -> e.reason() == Reason.SESSION_TIMEOUT))
        .singleElement()
        .satisfies(time -> assertThat(time).isBetween(5.5, 7.6));
    assertThat(caughtUp(result).get(Metric.REBALANCES)).isPositive();
  }

  @Test
  void groupWithoutItsTopicAsksEverySecondUntilItIsThere() {
    TestScenario scenario = new TestScenario();
    TracedRun result =
        scenario
            .with(consumers(CLIENT).topic("invoices").startingAt(0))
            .at(4.5, new AdminAction.CreateTopic(scenario.topic("invoices", List.of(List.of(1)))))
            .lasting(10)
            .trace(seed);
    assertThat(gaps(result.times(MetadataRequested.class, e -> e.reason() == Reason.JOINING)))
        .hasSizeGreaterThan(3)
        .allSatisfy(gap -> assertThat(gap).isCloseTo(1, within(0.01)));
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 1)).hasSize(1);
  }

  @Test
  void patternSubscriberFindsANewTopicAtItsRegularRefresh() {
    TestScenario scenario = new TestScenario();
    TestFleet fleet =
        consumers(CLIENT)
            .topic("invoices")
            .pattern("inv.*")
            .set("topic.metadata.refresh.interval.ms", 2_000);
    TracedRun result =
        scenario
            .with(fleet)
            .at(1, new AdminAction.CreateTopic(scenario.topic("invoices", List.of(List.of(1, 2)))))
            .lasting(6)
            .trace(seed);
    assertThat(result.times(Assigned.class, e -> e.partitions().size() == 1)).hasSize(1);
    assertThat(result.total().errors()).isEmpty();
  }

  @Test
  void memberWhoseSessionTimedOutJoinsAsANewOneAndTheGroupWaitsForItsOldId() {
    TestFleet group =
        consumers(CLIENT)
            .coordinator(1)
            .set("session.timeout.ms", 6_000)
            .set("heartbeat.interval.ms", 1_000);
    TracedRun result =
        reading(group)
            .assignment(List.of(List.of(2, 3)))
            .at(1, new NodeAction.Pause(broker(1), null))
            .lasting(25)
            .trace(seed);

    assertThat(result.events(RequestSent.class))
        .map(RequestSent::request)
        .filteredOn(GroupRequest.Join.class::isInstance)
        .first()
        .matches(
            join -> ((GroupRequest.Join) join).member().memberId().equals(GroupRequest.NO_MEMBER));
    assertThat(result.result().incidents().get(0).steps())
        .anyMatch(step -> step.reason() == WaitReason.DEAD_MEMBER && step.lengthMs() > 4_000);
    assertThat(caughtUp(result).get(Metric.DUPLICATE_RECORDS)).isBetween(45.0, 80.0);
  }

  @Test
  void refusedJoinIsRepeatedAfterTwoSecondsAtTheNextScan() {
    TracedRun result =
        new TestScenario(Version.latest(4, 3), Map.of("offsets.topic.num.partitions", "1"))
            .with(consumers(CLIENT).startingAt(1))
            .model(BrokerModel.COORDINATOR_LOAD_TIME, Delay.constantMs(20_000))
            .at(0, new AdminAction.MoveLeaders(List.of(OffsetsTopic.NAME)))
            .lasting(12)
            .trace(seed);
    assertThat(gaps(sent(result, Api.JOIN_GROUP)))
        .hasSizeGreaterThan(3)
        .allSatisfy(gap -> assertThat(gap).isBetween(2.0, 3.0));
  }

  @Test
  void withoutAnAssignmentItLooksForAMissingCoordinatorOnlyOnceASecond() {
    Map<String, String> cluster =
        Map.of("offsets.topic.num.partitions", "1", "offsets.topic.replication.factor", "1");
    TracedRun result =
        new TestScenario(Version.latest(4, 3), cluster)
            .with(consumers(CLIENT).coordinator(1).startingAt(2))
            .at(0, new NodeAction.Shutdown(broker(1)))
            .lasting(10)
            .trace(seed);
    assertThat(sent(result, Api.FIND_COORDINATOR)).filteredOn(at -> at > 3.5).hasSize(6);
  }

  @Test
  void fetchingResumesAsSoonAsAResetConnectionIsBack() {
    // The broker closes each connection that has carried nothing for this long.
    TracedRun result =
        new TestScenario(Version.latest(4, 3), Map.of("connections.max.idle.ms", "400"))
            .assignment(List.of(List.of(1)))
            .with(consumers(CLIENT).set("fetch.error.backoff.ms", 5_000))
            .with(producers("java-4.3").named("writers").steady().rate(1))
            .lasting(6)
            .trace(seed);
    assertThat(result.total().errors()).containsKey("fetch:NETWORK_EXCEPTION");
    assertThat(caughtUp(result).get(Metric.DELAYED_RECORDS)).isZero();
  }

  @Test
  void fullQueuePausesFetching() {
    TestFleet group =
        consumers(CLIENT)
            .processing(80)
            .set("queued.min.messages", 1)
            .set("fetch.queue.backoff.ms", 3_000);
    assertThat(reading(group).lasting(10).run(seed).fleets().get("app").get(Metric.MAX_LATENCY_MS))
        .isGreaterThan(3_000);
  }

  private static List<Double> sent(TracedRun result, Api api) {
    return result.times(RequestSent.class, e -> e.request().api() == api);
  }

  private static TestScenario reading(TestFleet group) {
    return new TestScenario(Version.latest(4, 3), Map.of("offsets.topic.num.partitions", "3"))
        .with(group)
        .with(producers("java-4.3").named("writers").rate(10));
  }

  /** The group's figures, once it is shown to have read every record once. */
  private static Figures caughtUp(TracedRun result) {
    Figures group = result.fleets().get("app");
    assertThat(group.get(Metric.RECORDS))
        .isPositive()
        .isCloseTo(result.fleets().get("writers").get(Metric.RECORDS), within(2.0));
    assertThat(group.get(Metric.UNRECOVERED_CLIENTS)).isZero();
    return group;
  }
}
