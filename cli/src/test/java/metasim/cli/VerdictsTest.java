package metasim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs whose verdict or cause is easy to get wrong. */
class VerdictsTest {
  @TempDir Path out;

  private record Outcome(String text, JsonNode result) {
    String verdict() {
      return result.at("/variants/0/diagnosis/verdict").asText();
    }

    double metric(String key) {
      return result.at("/variants/0/metrics/" + key + "/median").asDouble();
    }
  }

  @Test
  void failedRecordsEndTheirStallsAtAnyDuration() throws IOException {
    Outcome brief = run("false-never-recovered");
    Outcome longer = run("false-never-recovered", "--set", "duration=400s");
    for (Outcome outcome : List.of(brief, longer)) {
      assertThat(outcome.verdict()).isEqualTo("self-healing");
      assertThat(outcome.metric("recovery_s")).isBetween(7.0, 12.0);
      assertThat(outcome.text()).containsPattern("\\d records failed");
    }
    assertThat(longer.metric("longest_stall_s")).isEqualTo(brief.metric("longest_stall_s"));
  }

  @Test
  void aQuietClientWhoseRecordFailedHasRecovered() throws IOException {
    Outcome outcome = run("quiet-client");
    assertThat(outcome.metric("failed_records")).isPositive();
    assertThat(outcome.verdict()).isEqualTo("self-healing");
  }

  @Test
  void aClosedClientIsNotAnUnrecoveredOne() throws IOException {
    Outcome outcome = run("closed-clients-never-recover");
    assertThat(outcome.metric("unrecovered_clients")).isZero();
    assertThat(outcome.metric("recovery_s")).isBetween(7.0, 15.0);
  }

  @Test
  void anEventThatDidNothingIsNamedWithItsReason() throws IOException {
    Outcome outcome = run("recreated-topic");
    assertThat(outcome.metric("unrecovered_clients")).isZero();
    assertThat(outcome.text())
        .contains("create topic t (no effect: a client's auto-creation came first)");
  }

  @Test
  void aPeriodicRefreshIsNoRelapse() throws IOException {
    assertThat(run("echo-never-recovered").verdict()).isEqualTo("self-healing");
  }

  @ParameterizedTest
  @CsvSource({"calm-with-all-brokers-dead, Too short to tell", "consumers-only, Too idle to tell"})
  void aRunThatCannotTellSaysSo(String name, String warning) throws IOException {
    Outcome outcome = run(name);
    assertThat(outcome.verdict()).isEqualTo("inconclusive");
    assertThat(outcome.result().get("warnings").toString()).contains(warning);
  }

  @ParameterizedTest
  @ValueSource(strings = {"acks-0", "lost-writes"})
  void lossIsNeverCalm(String name) throws IOException {
    Outcome outcome = run(name);
    assertThat(outcome.verdict()).isNotEqualTo("calm");
    assertThat(outcome.text())
        .contains("DATA LOSS", "acknowledged records were lost")
        .doesNotContain("Wait it out");
  }

  @Test
  void clientsThatKeepFailingFastHaveNotRecovered() throws IOException {
    Outcome outcome =
        run(
            "calm-with-all-brokers-dead",
            "--set",
            "events.1.at=10s",
            "--set",
            "fleets.p.client=sarama-1.45");
    assertThat(outcome.verdict()).isEqualTo("never-recovered");
    assertThat(outcome.metric("unrecovered_clients")).isEqualTo(10);
  }

  @Test
  void aSlowerRollIsNotWorseForLastingLonger() {
    Invocation compare =
        Invocation.of(
                "compare",
                "rolling-restart",
                "--vary",
                "events.roll.every=45s",
                "--set",
                "duration=170s",
                "--runs",
                3,
                "--no-report",
                "--out",
                out)
            .exits(0);
    assertThat(compare.out())
        .contains("longest_stall_s")
        .doesNotContain("WORSE", "recovery_s", "lengthens recovery");
  }

  @ParameterizedTest
  @CsvSource({
    "two-replicas, Topic t has 2 replicas and a min ISR of 2",
    "one-replica, Topic u has one replica",
    "cut-off-leader, metadata.max.age.ms=300000",
    "quiet-client, no retry is left; retries=0",
    "false-never-recovered, delivery.timeout.ms=5000.",
    "lost-writes, replicated; acks=1"
  })
  void theTrueCauseIsNamed(String name, String cause) throws IOException {
    assertThat(run(name).text())
        .contains(cause)
        .doesNotContain("Not known", "bootstrap.servers", "No Kafka setting");
  }

  @Test
  void consumersOfAnOldBrokerDoNotNeedTheMinIsr(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("old.yaml"),
            """
      cluster: {version: "3.5", brokers: 3, config: {min.insync.replicas: 2}}
      topics: [{name: t, partitions: 6, replicas: 2}]
      fleets: [{name: p, count: 2, config: {acks: 1}}, {name: c, role: consumer}]
      events: [{at: 10s, crash: broker-2}]
      """);
    assertThat(Invocation.of("run", file, "--runs", 1, "--no-report", "--out", out).exits(0).out())
        .contains("SELF-HEALING")
        .doesNotContain("stayed down");
  }

  private Outcome run(String name, Object... more) throws IOException {
    Invocation run =
        Invocation.of(
                "run",
                "src/test/resources/verdicts/" + name + ".yaml",
                List.of(more),
                "--runs",
                1,
                "--no-report",
                "--out",
                out)
            .exits(0);
    return new Outcome(
        run.out().replace("`", "").replaceAll("\\s+", " "),
        new ObjectMapper().readTree(out.resolve("result.json").toFile()));
  }
}
