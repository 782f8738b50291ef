package metasim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import org.junit.jupiter.api.Test;

/** Files of operators who lost records without any error. */
class LostRecordsTest {
  private static RunResult run(String yaml) {
    return Simulation.run(
        ScenarioDocument.parse(yaml, "loss.yaml").resolve().scenario(), 1, RunOptions.DEFAULT);
  }

  @Test
  void withoutAcksWhatIsSentToAVanishedBrokerIsLost() {
    RunResult result =
        run(
            """
            cluster: {version: "3.9", brokers: 12, config: {min.insync.replicas: 2}}
            topics: [{name: t, partitions: 24, replicas: 3}]
            fleets:
              - {name: svc, count: 5, rate: 50, topics: [t], config: {acks: 0}}
              - {name: reader, role: consumer, count: 2, topics: [t]}
            events:
              - {at: 5s, crash: broker-2}
              - {at: 25s, vanish: broker-7}
            duration: 80s
            """);
    Figures svc = result.fleets().get("svc");
    double lost = svc.get(Metric.LOST_RECORDS);
    assertThat(svc.get(Metric.FAILED_RECORDS)).isZero();
    // Broker 7 leads 2 of the 24 partitions, and the producers never notice in the 55 s left.
    double inSilence = result.incidents().get(1).fleets().get("svc").get(Metric.LOST_RECORDS);
    assertThat(inSilence).isCloseTo(250 * 55 * 2 / 24.0, within(120.0));
    // The crash loses a batch too, if that reaches a new leader which has yet to apply its role.
    assertThat(result.incidents().get(0).fleets().get("svc").get(Metric.LOST_RECORDS))
        .isEqualTo(lost - inSilence)
        .isLessThan(100);
    assertThat(result.fleets().get("reader").get(Metric.RECORDS))
        .as("all others are read, but for those of the last second")
        .isCloseTo(svc.get(Metric.RECORDS) - lost, within(40.0));
  }

  /** It goes on for 16 s after it is replaced, but no follower has the 9 s before that either. */
  @Test
  void allThatACutOffLeaderAcknowledgesIsLost() {
    Figures figures =
        run("""
            duration: 70s
            cluster: {version: "3.9", brokers: 3}
            topics: [{name: meter-reads, assignment: [[2, 1, 3]]}]
            fleets:
              - {name: meters, count: 1, rate: 100, arrivals: steady, config: {acks: 1}}
            events:
              - at: 10s
                partition: broker-2
                from: [broker-1, broker-3, controller-1, controller-2, controller-3]
                for: 25s
            """)
            .total();
    assertThat(figures.get(Metric.FAILED_RECORDS)).isZero();
    assertThat(figures.get(Metric.DUPLICATE_RECORDS)).isZero();
    assertThat(figures.get(Metric.LOST_RECORDS))
        .as("25 s, and the time to learn of the successor")
        .isBetween(2_500.0, 2_800.0);
  }
}
