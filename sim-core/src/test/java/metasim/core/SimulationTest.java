package metasim.core;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.scenario.Action;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import org.junit.jupiter.api.Test;

class SimulationTest {
  @Test
  void sameSeedGivesTheSameResultAndAnotherSeedAnother() {
    TestScenario scenario = crash(producers("java-4.3").count(3));
    assertThat(scenario.run(1)).isEqualTo(scenario.run(1));
    assertThat(scenario.run(2).total()).isNotEqualTo(scenario.run(1).total());
  }

  @Test
  void tracingAClientChangesNothing() {
    TestScenario scenario = crash(producers("java-4.3").count(3));
    assertThat(Simulation.run(scenario.build(), 1, new RunOptions(null, true)).series())
        .isEqualTo(scenario.run(1).series());
  }

  @Test
  void anotherBackoffLeavesTheArrivalsAsTheyWere() {
    // The only leader dies for good, so each record's latency is its age at the end: its arrival,
    // mirrored.
    Function<Integer, Figures> run =
        backoffMs ->
            new TestScenario()
                .assignment(List.of(List.of(1)))
                .with(producers("java-4.3").count(3).set("reconnect.backoff.ms", backoffMs))
                .at(0, new NodeAction.Crash(broker(1)))
                .lasting(6)
                .run(1)
                .total();
    Figures quick = run.apply(50);
    Figures slow = run.apply(900);
    assertThat(slow.get(Metric.CONNECTION_ATTEMPTS))
        .isLessThan(quick.get(Metric.CONNECTION_ATTEMPTS) / 2);
    for (Metric metric :
        List.of(
            Metric.DELAYED_RECORDS,
            Metric.MAX_LATENCY_MS,
            Metric.P99_LATENCY_MS,
            Metric.STALLED_CLIENT_S)) {
      assertThat(slow.get(metric)).as(metric.key()).isPositive().isEqualTo(quick.get(metric));
    }
  }

  @Test
  void partitionedFleetStallsUntilTheFirstRetransmissionAfterTheHeal() {
    Action cut =
        new NetworkAction.Partition(
            List.of(new Target.Fleet("app")), broker(2), Duration.ofSeconds(4));
    Figures figures =
        new TestScenario().with(producers("java-4.3")).at(1, cut).lasting(8).run(1).total();
    // TCP retransmits after 0.2, 0.6, 1.4, 3 and 6.2 s, and the last of those gets through.
    assertThat(figures.get(Metric.RECOVERY_S)).isCloseTo(6.2, within(0.2));
    assertThat(figures.errors()).isEmpty();
  }

  @Test
  void slowLinkAddsItsDelayEachWay() {
    Action slow =
        new NetworkAction.SlowLink(
            List.of(new Target.Fleet("app")), List.of(), Duration.ofMillis(40), null);
    Figures figures =
        new TestScenario()
            .with(producers("java-3.5").rate(5).set("acks", 1))
            .at(1, slow)
            .lasting(8)
            .run(1)
            .total();
    assertThat(figures.get(Metric.MAX_LATENCY_MS)).isBetween(80.0, 85.0);
  }

  @Test
  void jitterSpreadsTheRefreshesOfARestartingFleet() {
    ToDoubleFunction<Duration> peak =
        jitter ->
            new TestScenario()
                .with(producers("java-4.3").count(40).rate(1))
                .at(1, new FleetAction.RestartFleet("app", Duration.ofSeconds(1), jitter))
                .lasting(15)
                .run(1)
                .total()
                .get(Metric.PEAK_QPS);
    assertThat(peak.applyAsDouble(Duration.ZERO)).isGreaterThanOrEqualTo(40);
    assertThat(peak.applyAsDouble(Duration.ofSeconds(10))).isLessThan(25);
  }

  @Test
  void scaledFleetSendsInProportion() {
    ToDoubleFunction<Integer> records =
        count ->
            new TestScenario()
                .with(producers("java-4.3").count(4))
                .at(1, new FleetAction.Scale("app", count, Duration.ZERO))
                .lasting(6)
                .run(1)
                .total()
                .get(Metric.RECORDS);
    assertThat(records.applyAsDouble(8)).isCloseTo(8 * 50 * 5, withinPercentage(10));
    assertThat(records.applyAsDouble(1)).isCloseTo(50 * 5, withinPercentage(20));
  }

  private static TestScenario crash(TestFleet fleet) {
    return new TestScenario().with(fleet).at(1, new NodeAction.Crash(broker(2))).lasting(13);
  }
}
