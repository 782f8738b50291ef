package metasim.lab.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import metasim.core.scenario.Scenario;
import metasim.lab.agreement.RecordedScenario;
import metasim.lab.recording.LabException;
import metasim.lab.recording.Recording;
import metasim.lab.recording.Recordings;
import metasim.scenarios.ScenarioDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
  @Test
  void thePlanOfAScenarioTurnsBackIntoThatScenario() {
    Scenario written =
        resolve(
            """
        name: round-trip
        duration: 60s
        cluster: {version: "3.9.1", brokers: 3}
        topics:
          - {name: a, partitions: 3, replicas: 3, config: {min.insync.replicas: 2}}
          - {name: b, partitions: 2, replicas: 2}
        fleets:
          - {name: p, client: java-3.5.2, count: 2, topics: [a, b], rate: 5, keyed: false, record-size: 7,
             bootstrap: [broker-3], start: 12s, config: {acks: 1, retry.backoff.ms: 300}}
          - {name: c, role: consumer, count: 2, topics: [a], coordinator: broker-2}
        events:
          - {at: 10s, shutdown: broker-2}
          - {at: 15s, restart: broker-2, startup: 2s}
          - {at: 20s, pause: active-controller, for: 1500ms}
          - {at: 30s, elect-preferred: all}
          - {at: 40s, crash: broker-3}
        """);

    Scenario planned = RecordedScenario.resolve(Experiment.of(written, 2).plan());

    assertThat(planned.events()).isEqualTo(written.events());
    assertThat(planned.fleets()).isEqualTo(written.fleets());
    assertThat(planned.topics()).isEqualTo(written.topics());
    assertThat(planned.duration()).isEqualTo(written.duration());
  }

  @Test
  void givesEveryReasonWhyItCannotBePlayed() {
    Scenario scenario =
        resolve(
            """
        cluster: {brokers: 3}
        topics: [{name: a, partitions: 3, replicas: 3}]
        fleets: [{name: c, client: librdkafka-2.14, count: 300, topics: [a]}]
        events:
          - {at: 10s, vanish: broker-2}
          - {at: 11s, crash: controller-3}
        """);

    assertThatThrownBy(() -> Experiment.of(scenario, 2))
        .isInstanceOf(LabException.class)
        .hasMessageContainingAll(
            "300 clients",
            "3000 records/s",
            "fleet c must run a Java client",
            "10000 ms is not a crash",
            "standby-controller");
  }

  @ParameterizedTest
  @CsvSource({"kraft, 2000", "zookeeper, 6000"})
  void theWaitsAreSeededAndSpreadOverAHeartbeatsPeriod(String mode, long periodMs) {
    String yaml =
        """
        cluster: {version: "3.9", mode: MODE, brokers: 3}
        topics: [{name: a, partitions: 3, replicas: 3}]
        fleets: [{name: p, count: 1, topics: [a]}]
        """;
    RandomWait wait = Experiment.of(resolve(yaml.replace("MODE", mode)), 2).randomWait();

    assertThat(IntStream.range(0, 100).mapToObj(run -> wait.drawMs(1, run) * 4 / periodMs))
        .containsOnly(0L, 1L, 2L, 3L);
    assertThat(wait.drawMs(1, 3)).isEqualTo(wait.drawMs(1, 3)).isNotEqualTo(wait.drawMs(2, 3));
  }

  @Test
  void onlyTheSameExperimentCanResumeARecording() {
    Recording plan =
        Experiment.of(
                ScenarioDocument.load("experiments/zk39-broker-crash.yaml").resolve().scenario(), 2)
            .plan();

    assertThat(Recordings.named("zk39-broker-crash").isSameExperimentAs(plan)).isTrue();
    assertThat(Recordings.named("broker-pause").isSameExperimentAs(plan)).isFalse();
  }

  private static Scenario resolve(String yaml) {
    return ScenarioDocument.parse(yaml, "test.yaml").resolve().scenario();
  }
}
