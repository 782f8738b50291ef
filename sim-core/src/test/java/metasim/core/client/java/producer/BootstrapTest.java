package metasim.core.client.java.producer;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Connected;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.Peer;
import metasim.core.event.RecordFailure;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;

class BootstrapTest extends SeededTest {
  private final TestFleet fleet =
      producers("java-3.9").bootstrap(1).startingAt(1).set("max.block.ms", 5_000);

  @Test
  void oneAddressIsEnoughToReachEveryLeader() {
    TracedRun result = new TestScenario().with(fleet).lasting(4).trace(seed);
    assertThat(result.events(Connected.class))
        .extracting(Connected::peer)
        .contains(
            new Peer(1, Peer.Kind.LISTED),
            new Peer(2, Peer.Kind.LISTED),
            new Peer(3, Peer.Kind.LISTED));
    assertThat(result.total().get(Metric.RECORDS)).isGreaterThan(100);
    assertThat(result.total().get(Metric.DELAYED_RECORDS)).isZero();
  }

  @Test
  void losingThatAddressAfterTheFirstRefreshLosesNothing() {
    Figures figures =
        new TestScenario()
            .with(fleet)
            .at(2, new NodeAction.Crash(broker(1)))
            .lasting(20)
            .trace(seed)
            .total();
    assertThat(figures.get(Metric.FAILED_RECORDS)).isZero();
    assertThat(figures.get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void losingItBeforeFailsEverySendAtMaxBlock() {
    TracedRun result =
        new TestScenario()
            .with(fleet)
            .at(0.5, new NodeAction.Crash(broker(1)))
            .lasting(20)
            .trace(seed);
    assertThat(result.times(RecordsFailed.class, e -> e.failure() == RecordFailure.BLOCK_TIMEOUT))
        .hasSize(3)
        .first()
        .satisfies(time -> assertThat(time).isCloseTo(6, within(0.2)));
    assertThat(result.total().get(Metric.RECORDS)).isZero();
  }

  @Test
  void producerPerRequestPaysForARefreshAndItsConnectionsEveryTime() {
    Figures figures =
        new TestScenario()
            .with(producers("java-4.3").recordsPerProducer(1))
            .lasting(10)
            .trace(seed)
            .total();
    assertThat(figures.get(Metric.RECORDS)).isCloseTo(500, withinPercentage(15));
    assertThat(figures.get(Metric.METADATA_REQUESTS))
        .isCloseTo(figures.get(Metric.RECORDS), withinPercentage(2));
    assertThat(figures.get(Metric.CONNECTION_ATTEMPTS) / figures.get(Metric.RECORDS))
        .isBetween(2.0, 3.0);
  }

  @Test
  void fleetThatRestartsWhileSendIsBlockedLosesTrackOfNoRecord() {
    TracedRun result =
        new TestScenario()
            .with(producers("java-4.3").topic("absent").startingAt(0).set("max.block.ms", 3_000))
            .at(1, new FleetAction.RestartFleet("app", Duration.ofSeconds(1), Duration.ZERO))
            .lasting(6)
            .trace(seed);
    assertThat(result.times(RecordsFailed.class, e -> e.failure() == RecordFailure.BLOCK_TIMEOUT))
        .hasSize(2);
  }
}
