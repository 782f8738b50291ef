package metasim.core.client.sarama;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.gaps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.AttemptFailed;
import metasim.core.event.ClientEvent.BreakerOpened;
import metasim.core.event.ClientEvent.Connecting;
import metasim.core.event.ClientEvent.Disconnected;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RecordsDelayed;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.ClientEvent.Retrying;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Delay;
import metasim.core.model.BrokerModel;
import metasim.core.model.NetworkModel;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against figures derived by hand from Sarama's source. */
class SaramaProducerTest extends SeededTest {
  private static final String CLIENT = "sarama-1.45";

  @ParameterizedTest
  @CsvSource({"2, 3", "2, 12", "6, 12"})
  void burstGrowsWithLostLeadersUnlessRefreshesShareAFlight(int producers, int lostLeaders) {
    assertThat(requestsAfterLosing(lostLeaders, producers, false))
        .isEqualTo(producers * lostLeaders);
    assertThat(requestsAfterLosing(lostLeaders, producers, true)).isEqualTo(producers);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void regularRefreshAsksForAllTopicsOnlyWithFullMetadata(boolean full) {
    TestFleet fleet =
        producers(CLIENT)
            .set("Metadata.Full", full)
            .set("Metadata.RefreshFrequency", 2_000)
            .startingAt(0);
    TracedRun result = new TestScenario().with(fleet).lasting(7).trace(seed);
    assertThat(result.times(MetadataRequested.class, e -> (e.request().topics() == null) == full))
        .hasSize(4)
        .isEqualTo(result.times(MetadataRequested.class));
  }

  @Test
  void crashOutlastsTheRetriesAndReachesTheApplication() {
    TracedRun result = crash(producers(CLIENT).rate(5));
    double failure =
        result.times(RecordsFailed.class, e -> e.failure() == RecordFailure.NO_RETRY_LEFT).get(0);
    assertThat(failure - result.times(Retrying.class, e -> e.retries() == 1).get(0))
        .isCloseTo(0.3, within(0.05));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isGreaterThan(5);
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void retriesThatOutlastTheFailoverLoseNothing() {
    TracedRun result =
        crash(producers(CLIENT).set("Producer.Retry.Max", 30).set("Producer.Retry.Backoff", 500));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(7.0, 10.5);
  }

  @Test
  void withoutRetriesAPartitionStillFindsItsNewLeader() {
    TracedRun result = crash(producers(CLIENT).rate(10).set("Producer.Retry.Max", 0));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isPositive();
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void leaderlessPartitionOpensItsBreakerForTenSeconds() {
    TracedRun result =
        new TestScenario()
            .assignment(List.of(List.of(1), List.of(2)))
            .with(producers(CLIENT).rate(10))
            .at(1, new NodeAction.Crash(broker(1)))
            .lasting(30)
            .trace(seed);
    List<Double> openings = result.times(BreakerOpened.class);
    // The one try that follows is two refreshes with three retries each.
    assertThat(gaps(openings).get(0)).isBetween(11.5, 12.0);
    assertThat(result.times(MetadataRequested.class))
        .noneMatch(time -> time > openings.get(0) && time < openings.get(0) + 10);
  }

  @Test
  void missingTopicCostsFourRequestsForEachOfThreeRecords() {
    TracedRun result =
        new TestScenario().with(producers(CLIENT).topic("absent")).lasting(10).trace(seed);
    assertThat(result.times(MetadataRequested.class)).hasSize(12);
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isGreaterThan(400);
  }

  @Test
  void silentLeaderIsLeftAfterTheReadTimeout() {
    TracedRun result =
        new TestScenario()
            .with(producers(CLIENT).set("Net.ReadTimeout", 12_000))
            .at(1, new NodeAction.Pause(broker(2), null))
            .lasting(40)
            .trace(seed);
    assertThat(
            result
                .times(Disconnected.class, e -> e.reason() == DisconnectReason.REQUEST_TIMEOUT)
                .get(0))
        .isBetween(13.0, 13.3);
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void coldStartPassesOverADeadSeed() {
    TracedRun result =
        new TestScenario()
            .with(producers(CLIENT).count(6).rate(5).bootstrap(1, 2).startingAt(12))
            .at(0, new NodeAction.Crash(broker(1)))
            .lasting(15)
            .trace(seed);
    assertThat(result.total().get(Metric.METADATA_REQUESTS)).isEqualTo(6);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isLessThan(500);
  }

  /** Partition 0 is left without a leader, and partition 1 moves at 15 s. */
  @ParameterizedTest
  @CsvSource({"sarama-1.48.0, false", "sarama-1.48.1, true", "sarama-1.60, true"})
  void leaderlessPartitionFailsItsNeighboursLookupsInLaterReleases(String client, boolean fails) {
    TracedRun result =
        new TestScenario()
            .assignment(List.of(List.of(1), List.of(2, 3)))
            .with(producers(client).rate(10))
            .at(1, new NodeAction.Crash(broker(1)))
            .at(15, new AdminAction.MoveLeaders(List.of()))
            .lasting(20)
            .trace(seed);
    assertThat(
            result.events(RecordsFailed.class).stream()
                .anyMatch(
                    e -> e.partition().partition() == 1 && e.failure() == RecordFailure.NO_LEADER))
        .isEqualTo(fails);
  }

  @Test
  void leaderlessPartitionDoesNotKeepAProducerFromStarting() {
    TracedRun result =
        new TestScenario()
            .assignment(List.of(List.of(1), List.of(2)))
            .with(producers("sarama-1.60").unkeyed().startingAt(12))
            .at(0, new NodeAction.Crash(broker(1)))
            .lasting(15)
            .trace(seed);
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
    assertThat(result.total().get(Metric.RECORDS)).isGreaterThan(100);
  }

  /**
   * Broker 3 leads nothing, and is silent while the other two swap their partitions. It takes a few
   * tries, as no answer is left waiting if the very first refresh picks broker 3.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void silentBrokerStopsOtherTopicsOnlyWhenRefreshesOverlap(boolean singleFlight) {
    TestScenario scenario = new TestScenario().assignment(Collections.nCopies(30, List.of(1, 2)));
    scenario
        .with(scenario.topic("audit", List.of(List.of(1))))
        .with(
            producers(CLIENT)
                .alsoTopic("audit")
                .rate(100)
                .set("Producer.Flush.Frequency", 500)
                .set("Metadata.SingleFlight", singleFlight)
                .set("Net.ReadTimeout", 2_000))
        .at(0.1, new NodeAction.Pause(broker(3), null))
        .at(0.8, new AdminAction.MoveLeaders(List.of("orders")))
        .lasting(6);
    boolean stopsAudit =
        LongStream.range(4 * seed, 4 * seed + 4)
            .boxed()
            .flatMap(each -> scenario.trace(each).events(RecordsDelayed.class).stream())
            .anyMatch(e -> e.partition().topic().name().equals("audit"));
    assertThat(stopsAudit).isEqualTo(!singleFlight);
  }

  /** A round trip takes 0.4 s, and a record that finds a batch under way waits for its answer. */
  @ParameterizedTest
  @CsvSource({"sarama-1.47, 400, 450", "sarama-1.48.0, 700, 850"})
  void partitionHasOneBatchInFlightInLaterReleases(String client, double leastMs, double mostMs) {
    TracedRun result =
        new TestScenario()
            .model(NetworkModel.DELAY, Delay.constantMs(200))
            .assignment(List.of(List.of(1)))
            .with(producers(client).rate(10).set("Net.MaxOpenRequests", 100))
            .lasting(10)
            .trace(seed);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(leastMs, mostMs);
  }

  @ParameterizedTest
  @CsvSource({"sarama-1.50, 0.1", "sarama-1.60, 0"})
  void transportErrorRefreshesBeforeTheBackoffInLaterReleases(String client, double waitS) {
    TracedRun result = crash(producers(client).rate(5).set("Producer.Retry.Max", 200));

    double firstAttemptS =
        Math.min(
            result.times(MetadataRequested.class).get(0), result.times(Connecting.class).get(0));
    assertThat(firstAttemptS - result.times(AttemptFailed.class).get(0))
        .isCloseTo(waitS, within(0.01));
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void lookupOfAMissingTopicDoesNotHoldUpAnother() {
    TracedRun result =
        new TestScenario().with(producers(CLIENT).alsoTopic("absent")).lasting(5).trace(seed);
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isPositive();
    assertThat(result.total().get(Metric.RECORDS)).isGreaterThan(80);
    assertThat(result.events(RecordsDelayed.class)).isEmpty();
  }

  private TracedRun crash(TestFleet fleet) {
    return new TestScenario()
        .with(fleet)
        .at(1, new NodeAction.Crash(broker(2)))
        .lasting(20)
        .trace(seed);
  }

  /** Every request holds all partitions, so one refusal sends all of them for a new leader. */
  private double requestsAfterLosing(int leaders, int producers, boolean singleFlight) {
    TestFleet fleet =
        producers(CLIENT)
            .count(producers)
            .rate(300)
            .set("Producer.Flush.Frequency", 500)
            // A regular refresh would be counted too, if its random phase fell into the run.
            .set("Metadata.RefreshFrequency", 0)
            .set("Metadata.SingleFlight", singleFlight);
    return new TestScenario()
        .model(BrokerModel.COLD_ROLE_CHANGE_TIME, Delay.constantMs(0))
        .assignment(Collections.nCopies(leaders, List.of(1, 2, 3)))
        .with(fleet)
        .at(0.8, new AdminAction.MoveLeaders(List.of()))
        .lasting(2)
        .trace(seed)
        .total()
        .get(Metric.METADATA_REQUESTS);
  }
}
