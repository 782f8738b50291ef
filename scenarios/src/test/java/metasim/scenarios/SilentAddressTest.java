package metasim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.model.WaitReason;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.result.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that connect or write to an address where nobody answers. */
class SilentAddressTest {
  private static final String DEAD_BOOTSTRAP_HOST =
      """
      duration: 160s
      cluster: {version: "3.9", brokers: 2}
      topics: [{name: orders, assignment: [[1]]}]
      fleets: [{name: tills, client: %s, count: 10, rate: 1, start: 20s, config: {%s}}]
      events: [{at: 1s, vanish: broker-2}]
      """;

  private static final String RESCHEDULED_PODS =
      """
      duration: 140s
      cluster: {version: "3.9", brokers: 3}
      topics: [{name: orders, partitions: 6, replicas: 3}]
      fleets: [{name: tills, count: 5, rate: 2}]
      events: [{name: move, at: 10s, replace: all, startup: 5s}]
      """;

  private static final String KEEP_NAME = "events.move.keep-name=true";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      java-3.9 | socket.connection.setup.timeout.ms | max.block.ms: 600000, socket.connection.setup.timeout.max.ms: 600000
      sarama-1.45 | Net.DialTimeout | Metadata.Full: true
      """)
  void linuxGivesAConnectUpAfter127Seconds(String client, String timeout, String others) {
    RunResult result = run(DEAD_BOOTSTRAP_HOST.formatted(client, timeout + ": 600000, " + others));

    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(127_000.0, 128_500.0);
    Step longest = steps(result).max(Comparator.comparingDouble(Step::lengthMs)).orElseThrow();
    assertThat(longest.reason()).isEqualTo(WaitReason.CONNECTING);
    assertThat(longest.settings()).contains(timeout + "=600000");
  }

  @Test
  void librdkafkaDialsAgainAfter127Seconds() {
    String yaml =
        DEAD_BOOTSTRAP_HOST.formatted(
            "librdkafka-2.14", "socket.connection.setup.timeout.ms: 600000");
    String onlyHost = "fleets.tills.bootstrap=[broker-2]";

    assertThat(run(yaml, onlyHost, "duration=146s").total().get(Metric.CONNECTION_ATTEMPTS))
        .isEqualTo(10);
    assertThat(run(yaml, onlyHost, "duration=149s").total().get(Metric.CONNECTION_ATTEMPTS))
        .isEqualTo(20);
  }

  @Test
  void newNamesStrandClientsAndTheRunPointsToKeepName() {
    RunResult result = run(RESCHEDULED_PODS);

    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isEqualTo(5);
    assertThat(oldAddressSettings(result))
        .contains("metadata.recovery.strategy=none", "keep-name=false");
    assertThat(Samples.warnings(RESCHEDULED_PODS)).noneMatch(line -> line.contains("keep-name"));
    assertThat(
            Samples.warnings(
                RESCHEDULED_PODS + "variants: {short-ttl: {model.network.dns-ttl: 1s}}"))
        .anyMatch(line -> line.contains("add keep-name: true"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"java-3.9", "librdkafka-2.14", "sarama-1.60"})
  void everyLibraryFindsBrokersThatKeepTheirNames(String client) {
    RunResult result = run(RESCHEDULED_PODS, KEEP_NAME, "fleets.tills.client=" + client);

    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(35.0, 110.0);
    assertThat(result.total().get(Metric.LOST_RECORDS)).as("lost, though disks are kept").isZero();
  }

  /** The name leads to the new host 5 s plus the TTL after the move, and a connect may take 4 s. */
  @ParameterizedTest
  @CsvSource({"30, 35, 42", "15, 20, 27"})
  void keptNamesAreFoundOnceAConnectHasTimedOutAndTheCachedAddressHasExpired(
      int ttlS, double leastS, double mostS) {
    RunResult result =
        run(
            RESCHEDULED_PODS,
            KEEP_NAME,
            "duration=60s",
            "model.network.dns-ttl=" + ttlS + "s",
            "request.timeout.ms=3000",
            "socket.connection.setup.timeout.ms=4000",
            "socket.connection.setup.timeout.max.ms=4000");

    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(leastS, mostS);
    assertThat(oldAddressSettings(result))
        .contains(
            "model.network.dns-ttl=" + ttlS + "000ms", "socket.connection.setup.timeout.ms=4000")
        .doesNotContain("metadata.recovery.strategy=none");
  }

  @ParameterizedTest
  @CsvSource({"1000, 35, 45", "70000, 72, 85"})
  void librdkafkaReusesAnAddressForItsOwnTtl(int ttlMs, double leastS, double mostS) {
    RunResult result =
        run(
            RESCHEDULED_PODS,
            KEEP_NAME,
            "fleets.tills.client=librdkafka-2.14",
            "socket.timeout.ms=3000",
            "socket.connection.setup.timeout.ms=2000",
            "metadata.recovery.strategy=none",
            "broker.address.ttl=" + ttlMs);

    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(leastS, mostS);
    assertThat(oldAddressSettings(result)).contains("broker.address.ttl=" + ttlMs);
  }

  /** The follower's fetch is sent again 6.2 and 12.6 s into a cut of 7 s. */
  @Test
  void aFollowerThatWasCutOffHoldsWritesUntilItsNextRetransmission() {
    RunResult result =
        run(
            """
        duration: 20s
        cluster: {brokers: 2}
        topics: [{name: orders, assignment: [[1, 2]]}]
        fleets: [{name: tills, count: 1, rate: 10}]
        events: [{at: 1s, partition: broker-1, from: broker-2, for: 7s}]
        """);

    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(12.6, 13.0);
    assertThat(steps(result).filter(step -> step.lengthMs() > 500))
        .extracting(Step::reason)
        .containsOnly(WaitReason.FOLLOWER_CUT_OFF);
  }

  private static RunResult run(String yaml, String... overrides) {
    return Simulation.run(Samples.resolve(yaml, overrides).scenario(), 1, RunOptions.DEFAULT);
  }

  private static Stream<Step> steps(RunResult result) {
    return result.incidents().stream().flatMap(incident -> incident.steps().stream());
  }

  private static List<String> oldAddressSettings(RunResult result) {
    return steps(result)
        .filter(step -> step.reason() == WaitReason.OLD_ADDRESS)
        .flatMap(step -> step.settings().stream())
        .toList();
  }
}
