package metasim.core.fastforward;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.event.ClientEvent;
import metasim.core.event.SimEvent;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skipping calm stretches must save work and change no finding. */
class FastForwardTest {
  private static final RunOptions EXACT = new RunOptions(null, true);

  @Test
  void calmTimeCostsAlmostNothing() {
    Scenario scenario =
        new TestScenario().with(producers("java-4.3").count(10).rate(1_000)).lasting(600).build();
    Simulation simulation = new Simulation(scenario, 1, RunOptions.DEFAULT);
    long events = 0;
    while (simulation.step()) {
      events++;
    }
    Figures figures = simulation.finish().total();
    assertThat(figures.get(Metric.RECORDS)).isCloseTo(6_000_000, withinPercentage(0.1));
    assertThat(events).isLessThan(6_000_000 / 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"java-3.5", "java-4.3", "librdkafka-2.14", "sarama-1.45"})
  void agreesWithTheExactRunThroughACrashAndARestart(String client) {
    assertAgreement(
        new TestScenario()
            .with(producers(client).count(10).rate(500))
            .lasting(35)
            .at(5, new NodeAction.Crash(broker(2)))
            .at(22, new NodeAction.Restart(broker(2), Duration.ZERO)));
  }

  @Test
  void clientWithRecordsStuckOnAnOldRouteDoesNotSkip() {
    TestFleet fleet = producers("java-4.3").count(100).rate(10).set("metadata.max.age.ms", 5_000);
    assertAgreement(
        new TestScenario().with(fleet).at(1, new NodeAction.Vanish(broker(2))).lasting(50));
  }

  @Test
  void slowProducersSkipRecordsUntilOneTakesATroubledRoute() {
    List<List<Integer>> mostlyAway = new ArrayList<>(Collections.nCopies(30, List.of(1, 3)));
    mostlyAway.addAll(List.of(List.of(2, 1), List.of(1, 2)));
    TestScenario test =
        new TestScenario()
            .assignment(mostlyAway)
            .with(producers("java-4.3").count(4_000).rate(1))
            .at(7, new NodeAction.Crash(broker(2)))
            .lasting(40);
    assertAgreement(test);
    assertThat(test.events(RunOptions.DEFAULT)).isLessThan(test.events(EXACT) / 2);
  }

  @Test
  void skippingClientsKeepTheirConnectionsAndTopics() {
    TestFleet fleet =
        producers("java-4.3")
            .count(10)
            .rate(1_000)
            .set("connections.max.idle.ms", 5_000)
            .set("metadata.max.idle.ms", 5_000)
            .set("metadata.max.age.ms", 2_000);
    Scenario scenario =
        new TestScenario(Version.latest(4, 3), Map.of("connections.max.idle.ms", "4000"))
            .with(fleet)
            .lasting(60)
            .build();
    List<SimEvent> events = new ArrayList<>();
    RunResult result =
        Simulation.runChecked(scenario, 1, new RunOptions("app-1", false), events::add);
    assertThat(result.total().get(Metric.CONNECTION_ATTEMPTS)).isZero();
    assertThat(events)
        .extracting(SimEvent::detail)
        .hasAtLeastOneElementOfType(ClientEvent.MetadataRequested.class)
        .doesNotHaveAnyElementsOfTypes(ClientEvent.TopicExpired.class);
  }

  private static void assertAgreement(TestScenario test) {
    Figures exact = Simulation.run(test.build(), 1, EXACT).total();
    Figures quick = Simulation.run(test.build(), 1, RunOptions.DEFAULT).total();
    assertThat(quick).isNotEqualTo(exact);
    assertThat(quick.get(Metric.RECORDS)).isCloseTo(exact.get(Metric.RECORDS), withinPercentage(1));
    for (Metric metric :
        List.of(Metric.RECOVERY_S, Metric.STALLED_CLIENT_S, Metric.P99_LATENCY_MS)) {
      assertThat(quick.get(metric))
          .as(metric.key())
          .isCloseTo(exact.get(metric), withinPercentage(5));
    }
  }
}
