package metasim.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.scenario.Scenario;
import metasim.scenarios.ScenarioDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick form of {@code lab bench bias}. */
class BiasTest {
  private static final int SEEDS = 8;

  @Test
  void producersStallNoLongerAfterAShutdownForHavingSlept() {
    assertUnbiased(ScenarioDocument.load("benchmarks/sleep-bias-shutdown.yaml"));
  }

  /** A vanished broker, whose consumers time out, and a roll. */
  @ParameterizedTest
  @ValueSource(ints = {2, 21})
  void groupsFareAsInExactRuns(int seed) {
    assertUnbiased(ScenarioDocument.parse(RandomEstate.small(seed), "random"));
  }

  /** A consumer that noticed its timeout at the very deadline would refresh twice. */
  @Test
  void fetchThatRestedTimesOutAtAnOrdinaryPoll() {
    Scenario scenario =
        ScenarioDocument.parse(RandomEstate.small(10), "random").resolve().scenario();

    for (long seed : new long[] {2, 4}) {
      Figures readers = Simulation.run(scenario, seed, RunOptions.DEFAULT).fleets().get("s1-c1");
      assertThat(readers.get(Metric.PEAK_QPS)).isEqualTo(1);
    }
  }

  /** A member that wakes reads records again, and a new transactional producer asks twice. */
  @ParameterizedTest
  @ValueSource(strings = {"pause-clients: c, for: 15s", "kill-clients: p, downtime: 1s"})
  void clientsThatComeBackFareAsInExactRuns(String fault) {
    assertUnbiased(
        ScenarioDocument.parse(
            """
            duration: 50s
            cluster: {brokers: 3}
            topics: [{name: t, partitions: 6, replicas: 3}]
            fleets:
              - {name: p, count: 2, rate: 30, config: {transactional.id: p}}
              - {name: c, role: consumer, count: 3, config: {session.timeout.ms: 6000}}
            events: [{at: 10s, clients: 1, %s}]
            """
                .formatted(fault),
            "back"));
  }

  /** Sarama's refresh waits for each Fetch to return, which a skipped record would not cause. */
  @Test
  void saramaConsumersRefreshAsSoonAsInExactRuns() {
    assertUnbiased(roll("client: sarama", "client: sarama"));
  }

  @Test
  void lingeringRecordsReachALeaderThatIsBeingReplaced() {
    Scenario scenario =
        roll("config: {acks: 1, linger.ms: 30}", "client: java").resolve().scenario();

    assertThat(lost(scenario, RunOptions.DEFAULT))
        .isCloseTo(lost(scenario, new RunOptions(null, true)), withinPercentage(30));
  }

  @Test
  void anOldConsumerThatStaysWithAFormerLeaderIsNotHeldUp() {
    Scenario scenario =
        ScenarioDocument.parse(
                """
                duration: 60s
                cluster: {brokers: 2, racks: {a: [1], b: [2]}}
                topics: [{name: t, partitions: 1, replicas: 2}]
                fleets:
                  - {name: p, rate: 1}
                  - {name: c, client: librdkafka-1.9, role: consumer, config: {client.rack: a}}
                events: [{at: 5s, move-leaders: all}]
                """,
                "former")
            .resolve()
            .scenario();

    assertThat(BiasBench.judge(scenario, SEEDS).biased()).isEmpty();
  }

  private static ScenarioDocument roll(String producers, String consumers) {
    return ScenarioDocument.parse(
        """
        duration: 30s
        cluster: {brokers: 5}
        topics: [{name: t, partitions: 20, replicas: 3}]
        fleets:
          - {name: p, count: 3, rate: 100, %s}
          - {name: c, role: consumer, count: 3, %s}
        events: [{at: 2s, rolling-restart: all, downtime: 2s, failback: true}]
        """
            .formatted(producers, consumers),
        "roll");
  }

  private static double lost(Scenario scenario, RunOptions options) {
    return LongStream.rangeClosed(1, 3 * SEEDS)
        .mapToDouble(
            seed -> Simulation.run(scenario, seed, options).total().get(Metric.LOST_RECORDS))
        .sum();
  }

  private static void assertUnbiased(ScenarioDocument document) {
    Scenario scenario = document.resolve().scenario();
    Simulation.runChecked(scenario, 1, RunOptions.DEFAULT);

    BiasBench.Verdict verdict = BiasBench.judge(scenario, SEEDS);

    assertThat(verdict.biased()).isEmpty();
    assertThat(verdict.skippedShare()).isGreaterThan(0.25);
  }
}
