package metasim.core.client.java.producer;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.RecordsDelayed;
import metasim.core.kernel.Delay;
import metasim.core.model.BrokerModel;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequence numbers and producer ids, against TransactionManager and RPCProducerIdManager. */
class IdempotenceTest extends SeededTest {
  /** Broker 1 leads partition 1 alone, and takes partition 0 over from the paused broker 2. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void unansweredBatchStopsAllWritesToTheSuccessor(boolean idempotent) {
    TestFleet fleet =
        producers("java-4.3")
            .rate(10)
            .set("metadata.max.age.ms", 2_000)
            .set("request.timeout.ms", 20_000)
            .set("enable.idempotence", idempotent);
    TracedRun run =
        new TestScenario()
            .assignment(List.of(List.of(2, 1), List.of(1)))
            .with(fleet)
            .at(1, new NodeAction.Pause(broker(2), null))
            .lasting(25)
            .trace(seed);
    List<Double> delayed = run.times(RecordsDelayed.class, e -> e.partition().partition() == 1);
    assertThat(delayed.isEmpty()).isEqualTo(!idempotent);
    assertThat(delayed).allSatisfy(time -> assertThat(time).isBetween(21.0, 22.0));
    assertThat(run.total().get(Metric.FAILED_RECORDS)).isZero();
  }

  /** A restarted broker has no ids. Only a live controller can give it some. */
  @ParameterizedTest
  @CsvSource({
    "java-4.3, true",
    "java-4.3, false",
    "librdkafka-2.14, true",
    "librdkafka-2.14, false"
  })
  void newProducerNeedsAControllerIfItsBrokerHasNoIds(String client, boolean controllersLive) {
    TestScenario scenario =
        new TestScenario()
            .with(producers(client).rate(5).startingAt(22).set("enable.idempotence", true))
            .at(0.1, new NodeAction.Restart(allBrokers(), Duration.ZERO))
            .lasting(26);
    if (!controllersLive) {
      scenario.at(21, new NodeAction.Crash(allControllers()));
    }
    assertThat(scenario.run(seed).total().get(Metric.RECORDS) > 0).isEqualTo(controllersLive);
  }

  @ParameterizedTest
  @CsvSource({"5, true", "6, false"})
  void waitingForIdsTakesEveryHandlerThreadBefore36(int minor, boolean othersStall) {
    RunResult result =
        new TestScenario(Version.latest(3, minor), Map.of("num.io.threads", "2"))
            .with(producers("java-3.5").rate(5).set("acks", 1).startingAt(21))
            .with(producers("java-3.5").named("new").count(12).rate(1).startingAt(23))
            .at(0.1, new NodeAction.Restart(allBrokers(), Duration.ZERO))
            .at(21, new NodeAction.Crash(allControllers()))
            .lasting(27)
            .run(seed);
    assertThat(result.fleets().get("new").get(Metric.RECORDS)).isZero();
    assertThat(result.fleets().get("app").get(Metric.UNRECOVERED_CLIENTS) > 0)
        .isEqualTo(othersStall);
  }

  /** The second batch overtakes the first, which a leader has refused before it knew its role. */
  @Test
  void firstBatchOnANewTopicFailsIfTheSecondIsAcceptedBeforeIt() {
    TestScenario scenario = new TestScenario();
    TestFleet fleet =
        producers("java-4.3")
            .topic("fresh")
            .count(8)
            .rate(30)
            .set("request.timeout.ms", 2_000)
            .set("delivery.timeout.ms", 3_000)
            .set("linger.ms", 0);
    Figures figures =
        scenario
            .with(fleet)
            .model(BrokerModel.NEW_REPLICA_TIME, Delay.constantMs(300))
            .at(
                0,
                new NetworkAction.SlowLink(
                    List.of(new Target.Fleet("app")), List.of(), Duration.ofMillis(200), null))
            .at(
                1,
                new AdminAction.CreateTopic(
                    scenario.topic("fresh", TopicSpec.deal(List.of(1, 2, 3), 0, 12, 1))))
            .lasting(8)
            .run(seed)
            .total();
    assertThat(figures.errors()).containsKey("produce:OUT_OF_ORDER_SEQUENCE_NUMBER");
    assertThat(figures.get(Metric.FAILED_RECORDS)).isPositive();
  }

  private static List<Target> allBrokers() {
    return IntStream.rangeClosed(1, 3).<Target>mapToObj(Target.Broker::new).toList();
  }

  private static List<Target> allControllers() {
    return IntStream.rangeClosed(1, 3).<Target>mapToObj(Target.Controller::new).toList();
  }
}
