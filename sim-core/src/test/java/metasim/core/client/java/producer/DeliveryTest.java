package metasim.core.client.java.producer;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import metasim.core.RunOptions;
import metasim.core.SeededTest;
import metasim.core.Simulation;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Connecting;
import metasim.core.event.ClientEvent.Disconnected;
import metasim.core.event.ClientEvent.LeaderHintFollowed;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RecordsDelayed;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.ClientEvent.SendBlocked;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.model.ClientModel;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of a Java producer's records. */
class DeliveryTest extends SeededTest {
  private static final List<List<Integer>> LONE_REPLICAS = List.of(List.of(1), List.of(2));

  @ParameterizedTest
  @CsvSource({"java-3.5, 100, 130", "java-3.6.0, 100, 130", "java-3.6.1, 0, 30", "java-3.7, 0, 30"})
  void retryAfterALeaderMoveSkipsItsBackoffOnceTheEpochHasRisen(
      String client, double leastMs, double mostMs) {
    TracedRun result =
        new TestScenario()
            .assignment(List.of(List.of(1, 2)))
            .with(producers(client).rate(1).set("acks", 1))
            .at(1, new AdminAction.MoveLeaders(List.of()))
            .lasting(10)
            .trace(seed);
    assertThat(result.total().get(Metric.ROUTING_ERRORS)).isEqualTo(1);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(leastMs, mostMs);
    assertThat(result.times(LeaderHintFollowed.class)).hasSize(client.equals("java-3.7") ? 1 : 0);
  }

  @Test
  void silentLeaderGoesUnnoticedUntilTheRequestTimesOut() {
    TracedRun result =
        new TestScenario()
            .with(
                producers("java-4.3")
                    .rate(5)
                    .set("acks", 1)
                    .set("metadata.max.age.ms", Long.MAX_VALUE))
            .at(1, new NodeAction.Vanish(broker(2)))
            .lasting(40)
            .trace(seed);
    assertThat(result.times(MetadataRequested.class).get(0)).isBetween(31.0, 34.0);
    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(30.0, 33.0);
  }

  @Test
  void connectsToASilentHostTimeOutLaterEachTime() {
    TestScenario scenario =
        new TestScenario(Version.latest(4, 3), Map.of("broker.session.timeout.ms", "200000"));
    TracedRun result =
        scenario
            .with(producers("java-3.5").rate(5).set("acks", 1).set("request.timeout.ms", 1_000))
            .at(1, new NodeAction.Vanish(broker(2)))
            .lasting(80)
            .trace(seed);
    List<Double> connects = result.times(Connecting.class, e -> e.peer().brokerId() == 2);
    List<Double> timeouts =
        result.times(Disconnected.class, e -> e.reason() == DisconnectReason.SETUP_TIMEOUT);
    // The limit doubles from 10 s to at most 30 s, and then gets 20 % jitter. It is checked
    // only when the client polls, which is up to request.timeout.ms later.
    assertThat(timeouts.get(0) - connects.get(0)).isBetween(8.0, 12.0 + 1);
    assertThat(timeouts.get(1) - connects.get(1)).isBetween(16.0, 24.0 + 1);
    assertThat(timeouts.get(2) - connects.get(2)).isBetween(24.0, 36.0 + 1);
  }

  @Test
  void failoverCostsLatencyAndNoRecord() {
    Figures figures =
        new TestScenario()
            .with(producers("java-4.3"))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(15)
            .trace(seed)
            .total();
    assertThat(figures.get(Metric.FAILED_RECORDS)).isZero();
    assertThat(figures.get(Metric.RECOVERY_S)).isBetween(7.0, 12.0);
    assertThat(figures.get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void batchesExpireAtTheDeliveryTimeout() {
    TestFleet fleet =
        producers("java-3.5").set("request.timeout.ms", 2_000).set("delivery.timeout.ms", 5_000);
    TracedRun result =
        new TestScenario()
            .assignment(LONE_REPLICAS)
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(10)
            .trace(seed);
    assertThat(
            result
                .times(RecordsFailed.class, e -> e.failure() == RecordFailure.DELIVERY_TIMEOUT)
                .get(0))
        .isCloseTo(6, within(0.2));
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isEqualTo(1);
  }

  @Test
  void oneDeadPartitionFillsTheBufferAndBlocksTheOthers() {
    TestFleet fleet =
        producers("java-3.5").rate(1_000).set("batch.size", 2_000).set("buffer.memory", 160_000);
    TracedRun result =
        new TestScenario()
            .assignment(LONE_REPLICAS)
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(8)
            .trace(seed);
    double secondsToFill = 150_000 / (500.0 * fleet.build().recordBytes());
    assertThat(result.times(SendBlocked.class, SendBlocked::forMemory).get(0))
        .isCloseTo(1 + secondsToFill, within(0.4));
    assertThat(result.total().get(Metric.RECORDS)).isLessThan(500 * (secondsToFill + 0.5));
  }

  @Test
  void withoutRetriesARefusalReachesTheApplication() {
    TracedRun result =
        new TestScenario()
            .with(producers("java-3.5").set("retries", 0))
            .at(1, new AdminAction.MoveLeaders(List.of()))
            .lasting(5)
            .trace(seed);
    assertThat(result.times(RecordsFailed.class, e -> e.failure() == RecordFailure.NO_RETRY_LEFT))
        .isNotEmpty();
  }

  @Test
  void unkeyedRecordsLeaveABrokerThatTakesNone() {
    TestFleet fleet =
        producers("java-4.3")
            .unkeyed()
            .rate(1_000)
            .set("acks", 1)
            .set("partitioner.adaptive.partitioning.enable", false);
    double uniform = delayedAfterCrash(fleet);
    double adaptive =
        delayedAfterCrash(fleet.set("partitioner.adaptive.partitioning.enable", true));
    double available = delayedAfterCrash(fleet.set("partitioner.availability.timeout.ms", 100));
    assertThat(adaptive).isLessThan(uniform);
    assertThat(available).isPositive().isLessThan(adaptive / 2);
  }

  /**
   * The young producer needs 60 s to write to each partition once, and the run ends long before.
   */
  @Test
  void unkeyedRecordsAdaptOnlyOnceEveryPartitionHasHadSome() {
    TestFleet young =
        producers("java-4.3")
            .unkeyed()
            .rate(100)
            .startingAt(0.1)
            .set("acks", 1)
            .set("batch.size", 1_000);
    List<List<Integer>> wide = TopicSpec.deal(List.of(1, 2, 3), 0, 600, 1);
    List<Figures> runs = new ArrayList<>();
    for (int timeoutMs : List.of(0, 100)) {
      TestScenario scenario =
          new TestScenario()
              .assignment(wide)
              .with(young.set("partitioner.availability.timeout.ms", timeoutMs));
      runs.add(
          Simulation.run(
                  scenario.at(1, new NodeAction.Crash(broker(2))).lasting(6).build(),
                  seed,
                  RunOptions.DEFAULT)
              .total());
    }
    assertThat(runs.get(0).get(Metric.DELAYED_RECORDS)).isPositive();
    assertThat(runs.get(1)).isEqualTo(runs.get(0));
  }

  /**
   * Only partitions with a batch queued are left out, so an unavailable broker's each catch some.
   */
  @Test
  void unavailableBrokerStillGetsOneShareForEachPartition() {
    TestFleet fleet =
        producers("java-4.3")
            .unkeyed()
            .rate(100)
            .set("acks", 1)
            .set("batch.size", 1_000)
            .set("partitioner.availability.timeout.ms", 10);
    TracedRun run =
        new TestScenario()
            .assignment(TopicSpec.deal(List.of(1, 2, 3), 0, 12, 1))
            .with(fleet)
            .at(1, new NodeAction.Crash(broker(2)))
            .at(10, new NodeAction.Restart(broker(2), Duration.ZERO))
            .lasting(16)
            .trace(seed);
    assertThat(run.events(RecordsDelayed.class).stream().map(RecordsDelayed::partition).distinct())
        .hasSize(4);
    assertThat(run.total().get(Metric.DELAYED_RECORDS)).isLessThan(100);
  }

  @Test
  void timingFromSendHidesHowFarABlockedApplicationFallsBehind() {
    TestScenario scenario =
        new TestScenario()
            .with(producers("java-4.3").set("buffer.memory", 65_536))
            .at(1, new NodeAction.Pause(broker(2), Duration.ofSeconds(5)))
            .lasting(8);
    double fromDue = scenario.run(seed).total().get(Metric.DELAYED_RECORDS);
    double fromSend =
        scenario
            .model(ClientModel.LATENCY_FROM_SEND, true)
            .run(seed)
            .total()
            .get(Metric.DELAYED_RECORDS);
    assertThat(fromSend).isPositive().isLessThan(fromDue / 2);
  }

  @Test
  void recordThatCanNeverBeSentFailsAtOnce() {
    Figures figures =
        new TestScenario()
            .with(producers("java-4.3").set("max.request.size", 100))
            .lasting(2)
            .trace(seed)
            .total();
    assertThat(figures.get(Metric.FAILED_RECORDS)).isGreaterThan(50);
    assertThat(figures.get(Metric.RECORDS)).isZero();
  }

  private double delayedAfterCrash(TestFleet fleet) {
    return new TestScenario()
        .with(fleet.count(3))
        .at(1, new NodeAction.Crash(broker(2)))
        .lasting(8)
        .trace(seed)
        .total()
        .get(Metric.DELAYED_RECORDS);
  }
}
