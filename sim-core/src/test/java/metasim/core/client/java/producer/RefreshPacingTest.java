package metasim.core.client.java.producer;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.gaps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import metasim.core.RunOptions;
import metasim.core.SeededTest;
import metasim.core.Simulation;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Disconnected;
import metasim.core.event.ClientEvent.MetadataReceived;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.ClientEvent.SendBlocked;
import metasim.core.event.ClientEvent.TopicExpired;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Delay;
import metasim.core.model.NetworkModel;
import metasim.core.result.Metric;
import metasim.core.result.Milestone;
import metasim.core.result.RunResult;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How often a Java producer asks for metadata, against figures derived by hand from kafka-clients.
 */
class RefreshPacingTest extends SeededTest {

  /** Partition 0 has no other replica, so it is leaderless once broker 1 is fenced. */
  private static final List<List<Integer>> LONE_REPLICA =
      List.of(List.of(1), List.of(2), List.of(3));

  @Test
  void healthyFleetRefreshesOncePerMaxAge() {
    TracedRun result =
        new TestScenario()
            .with(producers("java-4.3").count(20).rate(1).set("metadata.max.age.ms", 5_000))
            .trace(seed);
    assertThat(result.total().get(Metric.BASELINE_QPS)).isCloseTo(20 / 5.0, withinPercentage(2));
    assertThat(result.total().get(Metric.PEAK_QPS)).isLessThan(12);
  }

  @Test
  void controllerFailoverAloneProvokesNobody() {
    TracedRun result =
        new TestScenario()
            .with(producers("java-3.5").count(3).set("metadata.max.age.ms", Long.MAX_VALUE))
            .at(2, new NodeAction.Crash(List.of(Target.Part.ACTIVE_CONTROLLER)))
            .lasting(15)
            .trace(seed);
    assertThat(result.total().get(Metric.METADATA_REQUESTS)).isZero();
    assertThat(result.total().errors()).isEmpty();
  }

  @Test
  void leaderlessPartitionKeepsAnOldClientAskingTenTimesASecond() {
    List<Double> asks =
        asksWhileLeaderless(producers("java-3.6").set("reconnect.backoff.max.ms", 50));
    assertThat(asks).hasSizeGreaterThan(100);
    assertThat(gaps(asks)).allSatisfy(gap -> assertThat(gap).isBetween(0.1, 0.11));
  }

  /** KIP-580. */
  @Test
  void leaderlessPartitionBacksANewClientOffToTheMaximum() {
    List<Double> asks = asksWhileLeaderless(producers("java-3.7"));
    assertThat(asks).hasSizeGreaterThan(10);
    assertThat(gaps(asks)).allSatisfy(gap -> assertThat(gap).isBetween(0.8, 1.01));
  }

  @ParameterizedTest
  @CsvSource({"java-3.5, 585, 600", "java-4.3, 63, 75"})
  void sendToAMissingTopicLoopsUntilMaxBlock(String client, int least, int most) {
    TracedRun result =
        new TestScenario()
            .with(producers(client).topic("absent").startingAt(0))
            .lasting(61)
            .trace(seed);
    assertThat(result.times(MetadataRequested.class).stream().filter(time -> time < 60))
        .hasSizeBetween(least, most + 1);
    assertThat(result.times(RecordsFailed.class, e -> e.failure() == RecordFailure.BLOCK_TIMEOUT))
        .singleElement()
        .satisfies(time -> assertThat(time).isCloseTo(60, within(0.2)));
  }

  @ParameterizedTest
  @CsvSource({
    "java-3.5, 50, 1000, 10, 13",
    "java-4.3, 50, 1000, 9, 12",
    "java-3.5, 500, 5000, 4, 4",
    "java-3.5, 500, 500, 13, 13"
  })
  void reconnectBackoffPacesRefreshesWhileADeadLeaderIsListed(
      String client, int initialMs, int maxMs, int least, int most) {
    TestFleet fleet =
        producers(client)
            .rate(500)
            .set("acks", 1)
            .set("reconnect.backoff.ms", initialMs)
            .set("reconnect.backoff.max.ms", maxMs);
    TracedRun result =
        new TestScenario()
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(7.2)
            .trace(seed);
    List<Double> asks = result.times(MetadataRequested.class);
    assertThat(asks.get(0)).isCloseTo(1, within(0.005));
    assertThat(asks.stream().filter(time -> time < (maxMs == 5000 ? 6.9 : 7.2)))
        .hasSizeBetween(least - 1, most);
    assertThat(gaps(asks))
        .allSatisfy(
            gap -> assertThat(gap).isGreaterThanOrEqualTo(client.equals("java-3.5") ? 0.1 : 0.08));
    assertThat(result.total().get(Metric.STALE_RESPONSES)).isEqualTo(asks.size());
  }

  @Test
  void refreshWaitsBehindAParkedProduceUnderAcksAll() {
    double withAcksOne = requestsAfterCrash("1");
    assertThat(requestsAfterCrash("all")).isLessThan(withAcksOne / 2);
  }

  @Test
  void idleTopicIsForgottenAndTheNextSendBlocks() {
    TestFleet fleet =
        producers("java-4.3")
            .rate(0.05)
            .set("metadata.max.idle.ms", 5_000)
            .set("metadata.max.age.ms", 2_000);
    TracedRun result = new TestScenario().with(fleet).lasting(200).trace(seed);
    List<Double> forgotten = result.times(TopicExpired.class);
    assertThat(forgotten).isNotEmpty();
    assertThat(result.times(SendBlocked.class))
        .isNotEmpty()
        .allSatisfy(time -> assertThat(time).isGreaterThan(forgotten.get(0)));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
  }

  @Test
  void closingAnIdleConnectionCostsARefresh() {
    TestFleet fleet =
        producers("java-3.5")
            .rate(0)
            .set("connections.max.idle.ms", 10_000)
            .set("metadata.max.age.ms", Long.MAX_VALUE);
    TracedRun result = new TestScenario().with(fleet).lasting(35).trace(seed);
    assertThat(result.times(Disconnected.class, e -> e.reason() == DisconnectReason.IDLE))
        .hasSize(1);
    assertThat(result.times(MetadataRequested.class)).hasSize(1);
  }

  @Test
  void slowFleetsConnectionsDoNotAllIdleOutTogether() {
    TestFleet fleet =
        producers("java-4.3")
            .count(200)
            .rate(0.05)
            .set("connections.max.idle.ms", 100_000)
            .set("request.timeout.ms", 1_000);
    RunResult result =
        Simulation.run(
            new TestScenario().with(fleet).lasting(130).build(), seed, RunOptions.DEFAULT);
    assertThat(result.total().get(Metric.CONNECTION_ATTEMPTS)).isPositive();
    assertThat(result.total().get(Metric.PEAK_QPS)).isLessThan(15);
  }

  @Test
  void clientsThatRefreshedTogetherDoSoAgainOneMaxAgeLater() {
    TestFleet fleet =
        producers("java-4.3").count(40).set("acks", 1).set("metadata.max.age.ms", 20_000);
    Scenario moved =
        new TestScenario().with(fleet).at(1, new AdminAction.MoveLeaders(List.of())).build();
    Scenario later =
        new Scenario(
            "later",
            "",
            moved.duration(),
            Duration.ofSeconds(10),
            moved.cluster(),
            moved.topics(),
            moved.fleets(),
            moved.events(),
            moved.model());
    assertThat(Simulation.run(later, seed, RunOptions.DEFAULT).total().get(Metric.PEAK_QPS))
        .isEqualTo(40);
  }

  @Test
  void slowAnswersLowerTheCeilingOfOneClient() {
    TestFleet fleet = producers("java-3.5").topic("absent").startingAt(0);
    TracedRun result =
        new TestScenario()
            .model(NetworkModel.DELAY, Delay.constantMs(50))
            .with(fleet)
            .lasting(5)
            .trace(seed);
    assertThat(gaps(result.times(MetadataRequested.class)).subList(3, 20))
        .allSatisfy(gap -> assertThat(gap).isCloseTo(0.2, within(0.005)));
  }

  @Test
  void fruitlessRefreshesDoubleTheirGapUpToTheMaximum() {
    TracedRun result =
        new TestScenario()
            .with(producers("java-3.7").topic("absent").startingAt(0))
            .lasting(6)
            .trace(seed);
    List<Double> gaps = gaps(result.times(MetadataRequested.class));
    for (int gap = 1; gap < 6; gap++) {
      assertThat(gaps.get(gap)).isCloseTo(Math.min(0.1 * (1 << gap), 1), withinPercentage(23));
    }
  }

  @ParameterizedTest
  @CsvSource({"50, 1000, 0, 1.3", "500, 5000, 1.3, 6.1"})
  void theNewLeaderIsLearnedAtTheNextReconnect(
      int initialMs, int maxMs, double least, double most) {
    TestFleet fleet =
        producers("java-3.5")
            .rate(500)
            .set("acks", 1)
            .set("reconnect.backoff.ms", initialMs)
            .set("reconnect.backoff.max.ms", maxMs);
    TracedRun result =
        new TestScenario()
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(18)
            .trace(seed);
    double fencedS =
        result.milestones().stream()
                .filter(milestone -> milestone.kind() == Milestone.Kind.BROKER_FENCED)
                .findFirst()
                .orElseThrow()
                .timeMs()
            / 1000;
    assertThat(result.times(MetadataReceived.class, e -> !e.moved().isEmpty()).get(0) - fencedS)
        .isBetween(least, most);
  }

  @Test
  void epochCheckIgnoresALaggingBroker() {
    TestScenario scenario =
        new TestScenario()
            .with(producers("java-3.5").set("acks", 1).set("metadata.max.age.ms", 200))
            .at(
                1,
                new NodeAction.DelayApply(
                    broker(3), Duration.ofSeconds(5), Duration.ofSeconds(5), null))
            .at(1, new AdminAction.MoveLeaders(List.of()));
    TracedRun result = scenario.lasting(10).trace(seed);
    assertThat(result.times(MetadataReceived.class, MetadataReceived::wasOlder)).isNotEmpty();
    assertThat(result.times(MetadataReceived.class, e -> !e.moved().isEmpty())).hasSize(1);
  }

  private List<Double> asksWhileLeaderless(TestFleet fleet) {
    TracedRun result =
        new TestScenario()
            .assignment(LONE_REPLICA)
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(1)))
            .trace(seed);
    return result.times(MetadataRequested.class).stream().filter(time -> time > 16).toList();
  }

  private double requestsAfterCrash(String acks) {
    return new TestScenario()
        .with(producers("java-3.5").count(4).set("acks", acks))
        .at(1, new NodeAction.Crash(broker(2)))
        .lasting(13)
        .trace(seed)
        .total()
        .get(Metric.METADATA_REQUESTS);
  }
}
