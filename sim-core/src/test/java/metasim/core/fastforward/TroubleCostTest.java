package metasim.core.fastforward;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.TestScenario;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that only wait are counted, and cost no events of their own. */
class TroubleCostTest {
  private static final RunOptions EXACT = new RunOptions(null, true);

  @ParameterizedTest
  @ValueSource(strings = {"java-4.3", "librdkafka-2.14", "sarama-1.45"})
  void backlogOfAGroupThatIsCutOffGrowsInBulk(String client) {
    TestScenario test =
        new TestScenario()
            .with(producers(client).rate(2_000).steady())
            .with(consumers("java-4.3").named("readers"))
            .at(2, cut(new Target.Fleet("readers"), 20))
            .lasting(40);

    RunResult quick = Simulation.runChecked(test.build(), 1, RunOptions.DEFAULT);

    Figures readers = quick.fleets().get("readers");
    assertThat(readers.get(Metric.RECORDS))
        .isCloseTo(quick.fleets().get("app").get(Metric.RECORDS), withinPercentage(0.1));
    assertClose(
        readers,
        Simulation.run(test.build(), 1, EXACT).fleets().get("readers"),
        Metric.MAX_LAG_RECORDS,
        Metric.DELAYED_RECORDS,
        Metric.LONGEST_STALL_S,
        Metric.P99_LATENCY_MS);
    assertThat(test.events(RunOptions.DEFAULT)).isLessThan(80_000 / 2);
  }

  @Test
  void recordsThatOnlyACutOffLeaderHasAreLostInBulk() {
    TestScenario test =
        new TestScenario()
            .with(producers("java-4.3").rate(2_000).steady().set("acks", 1))
            .at(
                2,
                new NetworkAction.Partition(
                    broker(2), List.of(new Target.Broker(1), new Target.Broker(3)), null))
            .at(8, new NodeAction.Crash(broker(2)))
            .lasting(25);

    Figures quick = Simulation.runChecked(test.build(), 1, RunOptions.DEFAULT).total();

    // Broker 2 leads a third of the partitions for the 6 s of the cut.
    assertThat(quick.get(Metric.LOST_RECORDS)).isCloseTo(4_000, withinPercentage(5));
    assertThat(test.events(RunOptions.DEFAULT)).isLessThan(test.events(EXACT) / 2);
  }

  @Test
  void blockedRecordsOfABusyProducerJoinTheirBatchesTogether() {
    TestScenario test =
        new TestScenario()
            .with(producers("java-4.3").rate(3_000))
            .at(2, new NodeAction.Crash(broker(2)))
            .lasting(15);

    Figures quick = Simulation.runChecked(test.build(), 1, RunOptions.DEFAULT).total();

    assertClose(
        quick,
        Simulation.run(test.build(), 1, EXACT).total(),
        Metric.RECORDS,
        Metric.DELAYED_RECORDS,
        Metric.P99_LATENCY_MS);
    assertThat((double) test.events(RunOptions.DEFAULT))
        .isLessThan(quick.get(Metric.DELAYED_RECORDS));
  }

  @Test
  void slowStickyProducersSleepAndStillLoseIdleConnections() {
    TestScenario test =
        new TestScenario()
            .with(
                producers("java-4.3")
                    .count(20)
                    .rate(10)
                    .unkeyed()
                    .set("connections.max.idle.ms", 60_000))
            .lasting(600);

    Figures quick = Simulation.run(test.build(), 1, RunOptions.DEFAULT).total();

    Figures exact = Simulation.run(test.build(), 1, EXACT).total();
    assertThat(exact.get(Metric.CONNECTION_ATTEMPTS)).isGreaterThan(50);
    assertThat(quick.get(Metric.CONNECTION_ATTEMPTS))
        .isCloseTo(exact.get(Metric.CONNECTION_ATTEMPTS), withinPercentage(25));
    assertClose(quick, exact, Metric.RECORDS);
    assertThat(test.events(RunOptions.DEFAULT)).isLessThan(120_000 / 2);
  }

  @ParameterizedTest
  @CsvSource({
    "java-4.3, metadata.max.age.ms, 30",
    "librdkafka-2.14, topic.metadata.refresh.interval.ms, 5"
  })
  void consumerWithNothingToDoRestsItsTimer(String client, String refresh, int periodS) {
    TestScenario few = new TestScenario().with(consumers(client).set(refresh, 3_600_000));
    TestScenario many = new TestScenario().with(consumers(client).set(refresh, 3_600_000).count(6));

    long later =
        many.lasting(280).events(RunOptions.DEFAULT) - few.lasting(280).events(RunOptions.DEFAULT);
    long sooner =
        many.lasting(40).events(RunOptions.DEFAULT) - few.lasting(40).events(RunOptions.DEFAULT);

    assertThat((later - sooner) / 5.0).isLessThan(0.75 * 240 / periodS);
  }

  private static NetworkAction cut(Target side, double lengthS) {
    return new NetworkAction.Partition(
        List.of(side),
        List.of(new Target.Broker(1), new Target.Broker(2), new Target.Broker(3)),
        seconds(lengthS));
  }

  private static void assertClose(Figures quick, Figures exact, Metric... metrics) {
    for (Metric metric : metrics) {
      assertThat(quick.get(metric))
          .as(metric.key())
          .isCloseTo(exact.get(metric), withinPercentage(3));
    }
  }
}
