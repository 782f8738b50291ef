package metasim.core.client.java.consumer;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Assigned;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RejoinNeeded;
import metasim.core.event.ClientEvent.RequestSent;
import metasim.core.protocol.Api;
import metasim.core.result.Metric;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NodeAction;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;

/** What ConsumerCoordinator does before a join, during one, and as it closes. */
class RebalanceTest extends SeededTest {
  private static final Map<String, String> ONE_COORDINATOR =
      Map.of("offsets.topic.num.partitions", "1");

  private static List<Double> sent(TracedRun result, Api api) {
    return result.times(RequestSent.class, e -> e.request().api() == api);
  }

  private static long refreshesBetween(TracedRun result, double fromS, double toS) {
    return result.times(MetadataRequested.class).stream()
        .filter(at -> at > fromS && at < toS)
        .count();
  }

  @Test
  void newPatternSubscriberRefreshesAllThroughItsFirstRebalance() {
    TracedRun result =
        new TestScenario()
            .with(consumers("java-4.3").pattern("ord.*").startingAt(0))
            .lasting(6)
            .trace(seed);
    assertThat(refreshesBetween(result, 0, 3)).isBetween(15L, 30L);
    assertThat(refreshesBetween(result, 3.3, 6)).isZero();
  }

  @Test
  void runningPatternSubscriberRefreshesOnceAPollWhileItsJoinIsPending() {
    // The second member has no partition to commit, but only hears of the rebalance much later.
    TestFleet group =
        consumers("java-4.3").pattern("ord.*").count(8).set("heartbeat.interval.ms", 10_000);
    TracedRun result =
        new TestScenario()
            .with(group)
            .at(0, new FleetAction.Scale("app", 9, Duration.ZERO))
            .lasting(12)
            .trace(seed);
    double pendingS = result.times(Assigned.class).get(0) - result.times(RejoinNeeded.class).get(0);
    assertThat((double) refreshesBetween(result, 0, 12)).isCloseTo(2 * pendingS + 0.5, within(0.6));
  }

  @Test
  void commitBeforeAJoinIsRepeatedUntilThePollIntervalEndsAndNothingIsReadMeanwhile() {
    Map<String, String> cluster =
        Map.of(
            "offsets.topic.num.partitions",
            "1",
            "offsets.topic.replication.factor",
            "2",
            "min.insync.replicas",
            "2");
    TestFleet group =
        consumers("java-4.3")
            .coordinator(1)
            .set("max.poll.interval.ms", 8_000)
            .set("heartbeat.interval.ms", 500);
    TracedRun result =
        new TestScenario(Version.latest(3, 9), cluster)
            .assignment(List.of(List.of(1, 3)))
            .with(group)
            .with(producers("java-4.3").named("writers").steady().rate(10))
            .at(0, new NodeAction.Shutdown(broker(2)))
            .at(2, new FleetAction.Scale("app", 2, Duration.ZERO))
            .lasting(13)
            .trace(seed);

    double toldS = result.times(RejoinNeeded.class).get(0);
    assertThat(sent(result, Api.JOIN_GROUP).get(0)).isBetween(10.0, toldS + 8.3);
    assertThat(result.fleets().get("app").get(Metric.RECORDS)).isCloseTo(10 * toldS, within(6.0));
  }

  @Test
  void consumerThatClosesDuringAFailoverLeavesOnceTheNewCoordinatorIsUp() {
    TracedRun result =
        new TestScenario(Version.latest(4, 3), ONE_COORDINATOR)
            .with(consumers("java-4.3").coordinator(1))
            .at(1, new NodeAction.Crash(broker(1)))
            .at(2, new FleetAction.RestartFleet("app", Duration.ofSeconds(12), Duration.ZERO))
            .lasting(20)
            .trace(seed);

    assertThat(sent(result, Api.LEAVE_GROUP)).singleElement().matches(at -> at > 8 && at < 13.5);
    assertThat(result.times(Assigned.class)).singleElement().matches(at -> at < 18);
  }

  @Test
  void lookingUpAnOffsetWithoutALeaderKeepsRefreshesFast() {
    TracedRun result =
        new TestScenario(Version.latest(4, 3), ONE_COORDINATOR)
            .assignment(List.of(List.of(3)))
            .with(consumers("java-4.3").coordinator(1).startingAt(1))
            .at(0, new NodeAction.Shutdown(broker(3)))
            .lasting(10)
            .trace(seed);
    assertThat(refreshesBetween(result, 6, 10)).isBetween(25L, 45L);
  }
}
