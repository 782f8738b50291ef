package metasim.core.client.librdkafka;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.AttemptFailed;
import metasim.core.event.ClientEvent.Disconnected;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.protocol.ErrorCode;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of a librdkafka producer's records. */
class DeliveryTest extends SeededTest {
  private static final String CLIENT = "librdkafka-2.14";

  @ParameterizedTest
  @CsvSource({"10000, 200, 215", "2, 20, 170"})
  void recordsLingerUnlessTheBatchFills(int batch, double leastMs, double mostMs) {
    TestFleet fleet =
        producers(CLIENT).rate(600).set("linger.ms", 200).set("batch.num.messages", batch);
    TracedRun result = new TestScenario().with(fleet).lasting(2).trace(seed);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(leastMs, mostMs);
  }

  @Test
  void silentLeaderIsLeftAfterTheSocketTimeoutAndNotTheRequestTimeout() {
    TestFleet fleet =
        producers(CLIENT)
            .set("acks", 1)
            .set("request.timeout.ms", 1_000)
            .set("socket.timeout.ms", 15_000);
    TracedRun result = pause(fleet);
    assertThat(
            result.times(Disconnected.class, e -> e.reason() == DisconnectReason.REQUEST_TIMEOUT))
        .singleElement()
        .satisfies(time -> assertThat(time).isBetween(16.0, 17.2));
    assertThat(result.total().get(Metric.RECOVERY_S)).isBetween(16.0, 18.5);
  }

  @Test
  void withoutALimitOnTimeoutsASilentLeaderIsNeverLeft() {
    TracedRun result =
        pause(producers(CLIENT).set("socket.timeout.ms", 5_000).set("socket.max.fails", 0));
    assertThat(
            result.times(
                AttemptFailed.class,
                e -> e.error() == ErrorCode.REQUEST_TIMED_OUT && e.peer().brokerId() == 2))
        .isNotEmpty();
    assertThat(result.times(MetadataRequested.class)).allMatch(time -> time < 1);
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isEqualTo(1);
  }

  @Test
  void eachRecordFailsWithinAScanOfItsOwnTimeout() {
    TracedRun result = crash(producers(CLIENT).set("acks", 1).set("message.timeout.ms", 3_000));
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isBetween(60.0, 160.0);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(3_000.0, 4_100.0);
  }

  @Test
  void fullQueueFailsRecordsAndNeverBlocks() {
    // The run ends before the failover, so the only records that wait are those that filled the
    // queue.
    TracedRun result =
        new TestScenario()
            .with(producers(CLIENT).rate(100).set("queue.buffering.max.messages", 100))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(7)
            .trace(seed);
    assertThat(result.total().errors().get("produce:QUEUE_FULL"))
        .isGreaterThan(200)
        .isEqualTo((long) result.total().get(Metric.FAILED_RECORDS));
    assertThat(result.total().get(Metric.DELAYED_RECORDS)).isEqualTo(100);
  }

  @Test
  void wrongLeaderCostsNoRetryButALostConnectionDoes() {
    TestFleet fleet = producers(CLIENT).set("retries", 0);
    TestScenario moved =
        new TestScenario().with(fleet).at(1, new AdminAction.MoveLeaders(List.of()));
    TracedRun refused = moved.lasting(3).trace(seed);
    assertThat(refused.total().get(Metric.ROUTING_ERRORS)).isPositive();
    assertThat(refused.total().get(Metric.FAILED_RECORDS)).isZero();

    TracedRun cut =
        new TestScenario()
            .with(fleet)
            .at(1, new NodeAction.Pause(broker(2), null))
            .at(2, new NodeAction.Crash(broker(2)))
            .lasting(3)
            .trace(seed);
    assertThat(cut.times(RecordsFailed.class, e -> e.failure() == RecordFailure.NO_RETRY_LEFT))
        .isNotEmpty();
  }

  @Test
  void unknownTopicFailsItsRecordsOnlyAfterThePropagationTime() {
    TestFleet fleet =
        producers(CLIENT)
            .topic("absent")
            .startingAt(0)
            .set("topic.metadata.propagation.max.ms", 4_500);
    TracedRun result = new TestScenario().with(fleet).lasting(7).trace(seed);
    assertThat(
            result
                .times(RecordsFailed.class, e -> e.failure() == RecordFailure.UNKNOWN_TOPIC)
                .get(0))
        .isBetween(4.5, 5.1);
  }

  @ParameterizedTest
  @CsvSource({"true, 1000000, 0", "false, 1, 0", "true, 1, 3"})
  void crashLosesNoRecordWithDefaultRetries(boolean keyed, int inFlight, int perProducer) {
    TestFleet fleet =
        producers(CLIENT).rate(10).set("max.in.flight", inFlight).recordsPerProducer(perProducer);
    TracedRun result = crash(keyed ? fleet : fleet.unkeyed());
    assertThat(result.total().get(Metric.DELAYED_RECORDS)).isPositive();
    assertThat(result.total().get(Metric.FAILED_RECORDS)).isZero();
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  @Test
  void idempotentProducerWaitsHalfASecondForItsId() {
    TestFleet fleet = producers(CLIENT).startingAt(0).set("enable.idempotence", true);
    TracedRun result = new TestScenario().with(fleet).lasting(2).trace(seed);
    assertThat(result.total().get(Metric.MAX_LATENCY_MS)).isBetween(400.0, 1_100.0);
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  private TracedRun crash(TestFleet fleet) {
    return new TestScenario()
        .with(fleet)
        .at(1, new NodeAction.Crash(broker(2)))
        .lasting(16)
        .trace(seed);
  }

  /**
   * The client starts at 0, as a warm one's periodic refresh can fall into the run and rescue it.
   */
  private TracedRun pause(TestFleet fleet) {
    return new TestScenario()
        .with(fleet.startingAt(0))
        .at(1, new NodeAction.Pause(broker(2), null))
        .lasting(22)
        .trace(seed);
  }
}
