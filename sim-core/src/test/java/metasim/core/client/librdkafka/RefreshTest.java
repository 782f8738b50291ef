package metasim.core.client.librdkafka;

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
import metasim.core.event.ClientEvent.BrokerDropped;
import metasim.core.event.ClientEvent.Connecting;
import metasim.core.event.ClientEvent.Disconnected;
import metasim.core.event.ClientEvent.LeaderHintFollowed;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.Rebootstrapped;
import metasim.core.event.DisconnectReason;
import metasim.core.event.Peer;
import metasim.core.event.Reason;
import metasim.core.model.ClientModel;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When librdkafka asks for metadata and dials, against its source and its recorded debug logs. */
class RefreshTest extends SeededTest {
  private static final String CLIENT = "librdkafka-2.14";

  @Test
  void periodicRefreshKeepsItsPhaseThroughAnIncident() {
    TracedRun result =
        new TestScenario()
            .with(producers(CLIENT).set("topic.metadata.refresh.interval.ms", 4_000))
            .at(5, new NodeAction.Crash(broker(2)))
            .trace(seed);
    assertThat(
            gaps(result.times(MetadataRequested.class, e -> e.reason() == Reason.INTERVAL_PASSED)))
        .hasSizeGreaterThan(5)
        .allSatisfy(gap -> assertThat(gap).isCloseTo(4, within(0.001)));
  }

  @Test
  void maxAgeIsTheLifetimeOfTheCacheAndHoldsRecordsUpWhenItEnds() {
    // A periodic refresh would renew the cache, at a time that depends on the seed.
    TestFleet fleet =
        producers(CLIENT)
            .set("metadata.max.age.ms", 2_500)
            .set("topic.metadata.refresh.interval.ms", -1);
    TracedRun result = new TestScenario().with(fleet).trace(seed);
    assertThat(
            gaps(
                result.times(
                    MetadataRequested.class, e -> e.reason() == Reason.SCAN_FINDS_NO_TOPIC)))
        .hasSizeGreaterThan(7)
        .allSatisfy(gap -> assertThat(gap).isCloseTo(3, within(0.001)));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100, 5_000})
  void scanPacesRefreshesAfterACrashWhateverTheReconnectBackoff(int backoffMs) {
    TracedRun result = crash(producers(CLIENT).set("reconnect.backoff.ms", backoffMs));
    assertThat(result.times(MetadataRequested.class, e -> e.reason() == Reason.CONNECTION_ENDED))
        .singleElement()
        .satisfies(time -> assertThat(time).isCloseTo(1, within(0.01)));
    assertThat(
            gaps(
                result.times(
                    MetadataRequested.class,
                    e ->
                        e.reason() == Reason.SCAN_FINDS_LEADER_DOWN
                            || e.reason() == Reason.SCAN_FINDS_NO_LEADER)))
        .hasSizeBetween(6, 10)
        .allSatisfy(gap -> assertThat(gap).isCloseTo(1, within(0.001)));
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void gapsBetweenRefusedConnectsGrowFourfold() {
    List<Double> gaps =
        gaps(
            crash(producers(CLIENT))
                .times(Disconnected.class, e -> e.reason() == DisconnectReason.REFUSED));
    assertThat(gaps).hasSize(3);
    assertThat(gaps.get(0)).isBetween(0.15, 0.31);
    assertThat(gaps.get(1)).isBetween(0.6, 1.21);
    assertThat(gaps.get(2)).isBetween(2.4, 4.81);
  }

  @Test
  void partitionsOfADroppedBrokerWaitForOneMoreScan() {
    TracedRun result = crash(producers(CLIENT));
    double dropped = result.times(BrokerDropped.class).get(0);
    assertThat(
            result.times(MetadataRequested.class, e -> e.reason() == Reason.SCAN_FINDS_NO_LEADER))
        .singleElement()
        .satisfies(time -> assertThat(time).isCloseTo(dropped + 1, within(0.05)));
  }

  @Test
  void missingTopicIsAskedForByTheFastQueryAndByTheScan() {
    TracedRun result =
        new TestScenario()
            .with(producers(CLIENT).topic("absent").startingAt(0))
            .lasting(10)
            .trace(seed);
    List<Double> asks = result.times(MetadataRequested.class);
    assertThat(asks.get(1)).isCloseTo(0.1, within(0.02));
    assertThat(asks.get(2)).isCloseTo(0.3, within(0.05));
    assertThat(asks.get(3)).isCloseTo(0.7, within(0.13));
    assertThat(asks.stream().filter(time -> time >= 4.001 && time < 9.001)).hasSize(10);
  }

  @Test
  void refusalsWithoutAHintAreFollowedByAboutTenRefreshesASecond() {
    TracedRun result =
        new TestScenario(Version.latest(3, 5), Map.of())
            .assignment(List.of(List.of(1, 2)))
            .with(producers(CLIENT).set("acks", 1).set("retries", 0))
            .at(1, new NodeAction.StickApply(broker(2), null))
            .at(1, new AdminAction.MoveLeaders(List.of()))
            .lasting(6)
            .trace(seed);
    assertThat(result.times(MetadataRequested.class, e -> e.reason() == Reason.LEADER_ERROR))
        .hasSizeBetween(40, 80);
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
  }

  /** KIP-951. */
  @ParameterizedTest
  @CsvSource({"0, false", "1, true"})
  void leaderHintSavesTheRefreshUnlessItOvertakesItsRefusal(double race, boolean refreshes) {
    TracedRun result =
        new TestScenario()
            .model(ClientModel.LIBRDKAFKA_HINT_RACE, race)
            .with(producers(CLIENT).set("acks", 1))
            .at(1, new AdminAction.MoveLeaders(List.of()))
            .lasting(4)
            .trace(seed);
    assertThat(result.times(LeaderHintFollowed.class)).isNotEmpty();
    assertThat(result.total().get(Metric.METADATA_REQUESTS) > 0).isEqualTo(refreshes);
    assertThat(result.total().get(Metric.DELAYED_RECORDS)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"true, 2", "false, 6"})
  void sparseClientDialsOnlyWhatItNeeds(boolean sparse, int attempts) {
    TestFleet fleet = producers(CLIENT).startingAt(0).set("enable.sparse.connections", sparse);
    TracedRun result =
        new TestScenario().assignment(List.of(List.of(2))).with(fleet).lasting(3).trace(seed);
    assertThat(result.total().get(Metric.CONNECTION_ATTEMPTS)).isEqualTo(attempts);
  }

  @Test
  void closingAnIdleConnectionCostsARefresh() {
    TestFleet fleet =
        producers(CLIENT)
            .rate(50)
            .set("connections.max.idle.ms", 10_000)
            .set("enable.sparse.connections", false);
    TracedRun result =
        new TestScenario().assignment(List.of(List.of(2))).with(fleet).lasting(12).trace(seed);
    assertThat(result.times(Disconnected.class, e -> e.reason() == DisconnectReason.IDLE))
        .hasSize(2)
        .allSatisfy(time -> assertThat(time).isBetween(8.0, 11.0));
    assertThat(result.times(MetadataRequested.class)).hasSize(2);
  }

  /** KIP-899. */
  @ParameterizedTest
  @CsvSource({"rebootstrap, 0", "none, 1"})
  void onlyRebootstrapFindsBrokersThatWereAllReplaced(String strategy, int stranded) {
    List<Target> all = List.of(new Target.Broker(1), new Target.Broker(2), new Target.Broker(3));
    TestFleet fleet =
        producers(CLIENT)
            .rate(2)
            .set("metadata.recovery.strategy", strategy)
            .set("socket.timeout.ms", 5_000)
            .set("socket.connection.setup.timeout.ms", 2_000);
    TracedRun result =
        new TestScenario()
            .with(fleet)
            .at(1, new NodeAction.Replace(all, Duration.ofSeconds(3), false))
            .lasting(90)
            .trace(seed);
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isEqualTo(stranded);
  }

  /** Three learned brokers and three bootstrap servers all refuse. */
  @ParameterizedTest
  @CsvSource({
    "librdkafka-2.10.0, false",
    "librdkafka-2.10.1, true",
    "librdkafka-2.11.0, true",
    "librdkafka-2.11.1, false"
  })
  void twoReleasesKeepDiallingLearnedBrokersAfterARebootstrap(
      String client, boolean prefersLearned) {
    List<Target> all = List.of(new Target.Broker(1), new Target.Broker(2), new Target.Broker(3));
    TracedRun result =
        new TestScenario()
            .with(
                producers(client)
                    .rate(0)
                    .set("reconnect.backoff.ms", 0)
                    .set("reconnect.backoff.max.ms", 0))
            .at(1, new NodeAction.Crash(all))
            .lasting(200)
            .trace(seed);
    List<Connecting> attempts = result.events(Connecting.class);
    double bootstrapShare =
        (double) attempts.stream().filter(e -> e.peer().kind() == Peer.Kind.BOOTSTRAP).count()
            / attempts.size();
    assertThat(bootstrapShare).isCloseTo(prefersLearned ? 0.05 : 0.5, within(0.2));
  }

  /** KIP-1102, whose timer ran from the last answer until 2.12. */
  @ParameterizedTest
  @CsvSource({"librdkafka-2.11, true", "librdkafka-2.12, false"})
  void rebootstrapTimerOnceFiredInAHealthyClient(String client, boolean fires) {
    TestFleet fleet =
        producers(client).rate(1).set("metadata.recovery.rebootstrap.trigger.ms", 5_000);
    TracedRun result = new TestScenario().with(fleet).lasting(10).trace(seed);
    assertThat(result.times(Rebootstrapped.class)).hasSize(fires ? 1 : 0);
  }

  private TracedRun crash(TestFleet fleet) {
    return new TestScenario()
        .with(fleet.set("acks", 1))
        .at(1, new NodeAction.Crash(broker(2)))
        .lasting(15)
        .trace(seed);
  }
}
