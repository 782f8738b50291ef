package metasim.core.cluster;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost and duplicate records. Each run also checks its counts against a search of the logs. */
class LossTest {
  private static final List<Target> FOLLOWERS = List.of(new Target.Broker(1), new Target.Broker(3));

  private static TestScenario ledByTwo(Map<String, String> config, Integer... replicas) {
    return new TestScenario(Version.latest(4, 3), config).assignment(List.of(List.of(replicas)));
  }

  private static TestScenario ledByTwo() {
    return ledByTwo(Map.of(), 2, 1, 3);
  }

  private static TestFleet writer(String client, String key, String value) {
    return producers(client).steady().rate(20).set(key, value);
  }

  /** The followers get nothing from 2 s on, and one of them takes over after the crash at 4 s. */
  @ParameterizedTest
  @CsvSource({
    "java-4.3, acks, 1, 40",
    "java-4.3, acks, all, 0",
    "librdkafka-2.14, acks, 1, 40",
    "librdkafka-2.14, enable.idempotence, true, 0",
    "sarama-1.45, Producer.RequiredAcks, 1, 40",
    "per-connection, acks, 1, 40"
  })
  void whatOnlyACrashedLeaderHadIsLostIfItWasAcknowledged(
      String client, String key, String value, double lost) {
    RunResult result =
        ledByTwo()
            .with(writer(client, key, value))
            .at(2, new NetworkAction.Partition(broker(2), FOLLOWERS, null))
            .at(4, new NodeAction.Crash(broker(2)))
            .lasting(18)
            .run(1);
    assertThat(result.total().get(Metric.LOST_RECORDS)).isCloseTo(lost, within(lost / 20));
    assertThat(result.total().get(Metric.DUPLICATE_RECORDS)).isZero();
    assertThat(result.incidents().get(1).total().get(Metric.LOST_RECORDS))
        .as("in the incident of the crash")
        .isEqualTo(result.total().get(Metric.LOST_RECORDS));
  }

  @ParameterizedTest
  @CsvSource({"1, 20", "all, 0"})
  void crashLosesWhatWasOnItsWayToTheFollowers(String acks, double lost) {
    Figures figures =
        ledByTwo()
            .with(writer("java-4.3", "acks", acks))
            .at(1, new NetworkAction.SlowLink(broker(2), FOLLOWERS, seconds(1), null))
            .at(4, new NodeAction.Crash(broker(2)))
            .lasting(18)
            .run(1)
            .total();
    assertThat(figures.get(Metric.LOST_RECORDS)).isCloseTo(lost, within(lost / 20));
  }

  /** The leader appends each attempt, and answers none until its dead follower is fenced. */
  @ParameterizedTest
  @CsvSource({
    "java-4.3, false",
    "java-4.3, true",
    "librdkafka-2.14, false",
    "librdkafka-2.14, true"
  })
  void retryAfterATimeoutIsADuplicateWithoutIdempotence(String client, boolean idempotent) {
    RunResult result =
        ledByTwo()
            .with(
                writer(client, "request.timeout.ms", "2000").set("enable.idempotence", idempotent))
            .at(1, new NodeAction.Crash(broker(3)))
            .lasting(15)
            .run(1);
    assertThat(result.total().get(Metric.DUPLICATE_RECORDS) > 0).isEqualTo(!idempotent);
    assertThat(result.total().get(Metric.LOST_RECORDS)).isZero();
    assertThat(result.total().get(Metric.RECORDS)).isCloseTo(14 * 20, within(2.0));
  }

  /** Broker 1 is away from 1 s on. Broker 2 writes alone until 14 s, and then broker 1 leads. */
  private static TestScenario uncleanElection(TestFleet writer) {
    return ledByTwo(Map.of("unclean.leader.election.enable", "true"), 2, 1)
        .with(writer)
        .at(1, new NodeAction.Crash(broker(1)))
        .at(14, new NodeAction.Crash(broker(2)))
        .at(15, new NodeAction.Restart(broker(1), Duration.ZERO))
        .lasting(30);
  }

  @ParameterizedTest
  @CsvSource({"java-4.3, false", "librdkafka-2.14, true"})
  void uncleanElectionLosesCommittedRecords(String client, boolean fatal) {
    Figures figures = uncleanElection(writer(client, "enable.idempotence", "true")).run(1).total();
    assertThat(figures.get(Metric.LOST_RECORDS)).isCloseTo(13 * 20, within(2.0));
    assertThat(figures.get(Metric.FAILED_RECORDS) > 0)
        .as("the gap in its numbers is fatal")
        .isEqualTo(fatal);
    assertThat(figures.get(Metric.RECORDS) + figures.get(Metric.FAILED_RECORDS))
        .isCloseTo(29 * 20, within(2.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"java-4.3", "librdkafka-2.14"})
  void consumerReadsOnInALogThatHasBecomeShorter(String client) {
    RunResult result =
        uncleanElection(writer("java-4.3", "acks", "all").rate(5).set("linger.ms", 0))
            .with(consumers(client).named("reader").coordinator(3))
            .lasting(28)
            .run(1);
    assertThat(result.fleets().get("reader").get(Metric.RECORDS))
        .isCloseTo(result.fleets().get("app").get(Metric.RECORDS), within(1.0));
  }

  @Test
  void consumerGetsNoneOfWhatADeposedLeaderAcknowledges() {
    List<Target> others =
        List.of(
            new Target.Broker(1),
            new Target.Broker(3),
            new Target.Controller(1),
            new Target.Controller(2),
            new Target.Controller(3));
    RunResult result =
        ledByTwo()
            .with(writer("java-4.3", "acks", "1"))
            .with(consumers("java-4.3").named("reader").coordinator(3))
            .at(2, new NetworkAction.Partition(broker(2), others, seconds(15)))
            .run(1);
    Figures app = result.fleets().get("app");
    assertThat(app.get(Metric.LOST_RECORDS)).isGreaterThanOrEqualTo(15 * 20 - 1);
    assertThat(result.fleets().get("reader").get(Metric.RECORDS))
        .isCloseTo(app.get(Metric.RECORDS) - app.get(Metric.LOST_RECORDS), within(1.0));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "10, 140"})
  void recordsWithoutAcksAreLostOnlyIfTheyNeverArrive(double vanishAt, double lost) {
    TestScenario scenario = ledByTwo(Map.of(), 2).with(writer("java-4.3", "acks", "0")).lasting(18);
    scenario.at(2, new NodeAction.Pause(broker(2), seconds(4)));
    if (vanishAt > 0) {
      scenario.at(vanishAt, new NodeAction.Vanish(broker(2)));
    }
    assertThat(scenario.run(1).total().get(Metric.LOST_RECORDS)).isCloseTo(lost, within(lost / 50));
  }

  /**
   * The run ends before the old session does, so the new process still sees itself as the leader.
   */
  @Test
  void replacementWithAnEmptyDiskTruncatesNothingBeforeItHasRegistered() {
    Figures figures =
        ledByTwo()
            .with(writer("java-4.3", "acks", "all"))
            .at(2, new NodeAction.Replace(broker(2), Duration.ZERO, false))
            .lasting(8)
            .run(1)
            .total();
    assertThat(figures.get(Metric.LOST_RECORDS)).isZero();
  }
}
