package metasim.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.client.PartitionErrorLog;
import metasim.core.event.Events;
import metasim.core.event.FaultEvent;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Scheduler;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.RecordBatch;
import metasim.core.result.Figures;
import metasim.core.result.Incident;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.Scenario;
import org.junit.jupiter.api.Test;

class RunMeterTest {
  private static final Topic TOPIC = new Topic(0, "orders");

  private final Scheduler clock = new Scheduler();
  private final Scenario scenario =
      new TestScenario()
          .with(TestFleet.producers("java-4.3").count(4))
          .at(10, new NetworkAction.Heal())
          .lasting(30)
          .build();
  private final Events events = new Events(clock);
  private final RunMeter meter = new RunMeter(scenario, clock, events, null);
  private final List<ClientMeter> clients =
      IntStream.range(0, 4).mapToObj(i -> meter.fleet(0).newClient("app-" + i)).toList();
  private final ClientMeter client = clients.get(0);

  @Test
  void peakIsTheBusiestSlidingSecondAfterTheStart() {
    requests(Trigger.MAX_AGE, 1, 1.1, 1.2, 1.3, 1.4, 10.1, 11.6, 11.9, 12.5, 12.7);
    Figures figures = finish().total();
    assertThat(figures.get(Metric.BASELINE_QPS)).isEqualTo(0.5);
    assertThat(figures.get(Metric.METADATA_REQUESTS)).isEqualTo(5);
    assertThat(figures.get(Metric.PEAK_QPS)).isEqualTo(3);
    assertThat(figures.get(Metric.STORM_S)).isZero();
  }

  @Test
  void stormEndsWithTheLastProvokedRequestThatHasEnoughCompany() {
    requests(Trigger.DISCONNECT, 10, 10.1, 10.2, 14, 14.5, 20);
    assertThat(finish().total().get(Metric.STORM_S)).isEqualTo(4.5);
  }

  @Test
  void backgroundTrafficCountsInTotalsOnly() {
    at(11).meter.backgroundRequest();
    RunResult result = finish();
    assertThat(result.total().get(Metric.METADATA_REQUESTS)).isEqualTo(1);
    assertThat(result.fleets().get("app").get(Metric.METADATA_REQUESTS)).isZero();
  }

  @Test
  void overlappingStallsOfOneClientCountOnce() {
    at(13).client.delivered(batch(0, 11));
    at(15).client.delivered(batch(1, 12));
    at(15).clients.get(1).delivered(batch(1, 12));
    at(20).client.delivered(batch(0, 19.5));
    Figures figures = finish().total();
    assertThat(figures.get(Metric.STALLED_CLIENT_S)).isEqualTo(7);
    assertThat(figures.get(Metric.RECOVERY_S)).isEqualTo(5);
    assertThat(figures.get(Metric.DELAYED_RECORDS)).isEqualTo(3);
    assertThat(figures.get(Metric.MAX_LATENCY_MS)).isEqualTo(3_000);
    assertThat(figures.isCensored(Metric.RECOVERY_S)).isFalse();
  }

  @Test
  void aFailedRecordEndsItsStall() {
    at(13).client.failed(batch(0, 11), RecordFailure.DELIVERY_TIMEOUT);
    at(14).client.delivered(batch(1, 14));
    at(18).client.delivered(batch(0, 18));
    Figures figures = finish().total();
    assertThat(figures.get(Metric.RECOVERY_S)).isEqualTo(3);
    assertThat(figures.get(Metric.FAILED_RECORDS)).isEqualTo(1);
  }

  @Test
  void recordThatStillWaitsAtTheEndCensorsTheTimes() {
    at(30).client.pending(batch(0, 12));
    clients.get(1).pending(batch(0, 29.9));
    Figures figures = finish().total();
    assertThat(figures.get(Metric.UNRECOVERED_CLIENTS)).isEqualTo(1);
    assertThat(figures.get(Metric.MAX_LATENCY_MS)).isEqualTo(18_000);
    assertThat(figures.isCensored(Metric.RECOVERY_S)).isTrue();
  }

  @Test
  void routingErrorIsTheFirstRefusalOfASeries() {
    PartitionErrorLog log = new PartitionErrorLog(at(11).client);
    TopicPartition partition = new TopicPartition(TOPIC, 0);
    log.failed(null, Api.PRODUCE, partition, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    log.failed(null, Api.PRODUCE, partition, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    log.served(partition);
    log.failed(null, Api.PRODUCE, partition, ErrorCode.NOT_ENOUGH_REPLICAS);
    log.failed(null, Api.PRODUCE, partition, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    Figures figures = finish().total();
    assertThat(figures.get(Metric.ROUTING_ERRORS)).isEqualTo(2);
    assertThat(figures.errors()).containsEntry("produce:NOT_LEADER_OR_FOLLOWER", 3L);
  }

  @Test
  void eventsThatLieApartGetFiguresOfTheirOwn() {
    at(10).events.emit("", new FaultEvent.Started("first", true));
    at(10.5).events.emit("", new FaultEvent.Started("second", true));
    requests(Trigger.ERROR, 12, 12.1);
    at(27).events.emit("", new FaultEvent.Started("third", true));
    requests(Trigger.ERROR, 28);
    List<Incident> incidents = finish().incidents();
    assertThat(incidents).extracting(Incident::label).containsExactly("first, second", "third");
    assertThat(incidents)
        .extracting(incident -> incident.total().get(Metric.PEAK_QPS))
        .containsExactly(2.0, 1.0);
  }

  private void requests(Trigger trigger, double... times) {
    Arrays.stream(times).forEach(time -> at(time).client.metadataRequest(trigger));
  }

  private RunMeterTest at(double seconds) {
    clock.runUntil(Math.round(seconds * Micros.SECOND));
    return this;
  }

  private RunResult finish() {
    return at(30).meter.finish(1);
  }

  private static RecordBatch batch(int partition, double dueSeconds) {
    return new RecordBatch(
        new TopicPartition(TOPIC, partition), Math.round(dueSeconds * Micros.SECOND), 100);
  }
}
