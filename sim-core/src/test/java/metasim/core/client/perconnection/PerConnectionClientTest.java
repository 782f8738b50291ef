package metasim.core.client.perconnection;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.AttemptFailed;
import metasim.core.event.ClientEvent.MetadataRequested;
import metasim.core.event.ClientEvent.RecordsFailed;
import metasim.core.event.ClientEvent.RefreshDelayed;
import metasim.core.event.ClientEvent.RequestSent;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.kernel.Micros;
import metasim.core.model.ClientModel;
import metasim.core.protocol.Api;
import metasim.core.result.Metric;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test client has three connections. */
class PerConnectionClientTest extends SeededTest {
  private static final int CONNECTIONS = 3;

  private final TestFleet fleet =
      producers("per-connection").set("acks", 1).set("metadata.max.age.ms", 1_000_000_000);

  @Test
  void eachConnectionRefreshesOncePerMaxAgeOnAFreshSocket() {
    TracedRun run =
        new TestScenario().with(fleet.set("metadata.max.age.ms", 2_000)).lasting(10).trace(seed);

    assertThat(run.events(MetadataRequested.class))
        .hasSizeBetween(5 * CONNECTIONS - 1, 5 * CONNECTIONS)
        .allMatch(asked -> asked.trigger() == Trigger.MAX_AGE);
    assertThat(run.total().get(Metric.CONNECTION_ATTEMPTS))
        .isCloseTo(run.total().get(Metric.METADATA_REQUESTS), within(1.0));
  }

  @Test
  void everyConnectionHasToLearnOfANewLeaderByItself() {
    TracedRun run = leaderMoves(new TestScenario().with(fleet)).lasting(3).trace(seed);

    assertThat(run.total().get(Metric.ROUTING_ERRORS)).isEqualTo(CONNECTIONS);
    assertThat(run.events(MetadataRequested.class))
        .hasSizeGreaterThanOrEqualTo(CONNECTIONS)
        .allMatch(asked -> asked.trigger() == Trigger.ERROR);
    assertThat(run.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  /** The storm: each connect succeeds, which resets the backoff, though the answer is of no use. */
  @ParameterizedTest
  @ValueSource(ints = {50, 500})
  void staleAnswersAreAskedForAgainAtTheInitialBackoff(int backoffMs) {
    TracedRun run =
        leaderMoves(new TestScenario().with(fleet.set("reconnect.backoff.ms", backoffMs)))
            .at(0.5, new NodeAction.StickApply(broker(2), null))
            .lasting(6)
            .trace(seed);

    assertThat(run.events(RefreshDelayed.class))
        .allSatisfy(
            wait ->
                assertThat(Micros.toMillis(wait.delayUs()))
                    .isBetween(0.8 * backoffMs, 1.2 * backoffMs));
    double ceiling = CONNECTIONS * 5_000.0 / backoffMs;
    assertThat(run.total().get(Metric.METADATA_REQUESTS)).isBetween(0.75 * ceiling, 1.05 * ceiling);
  }

  @Test
  void refusedConnectsDoubleTheBackoffUpToItsMaximum() {
    TracedRun run =
        new TestScenario()
            .with(
                fleet
                    .rate(0)
                    .bootstrap(1)
                    .startingAt(1)
                    .set("reconnect.backoff.ms", 50)
                    .set("reconnect.backoff.max.ms", 400))
            .at(0.5, new NodeAction.Crash(broker(1)))
            .lasting(4)
            .trace(seed);

    List<Double> waitsMs =
        run.events(RefreshDelayed.class).stream()
            .map(wait -> Micros.toMillis(wait.delayUs()))
            .toList();
    assertThat(waitsMs.subList(0, CONNECTIONS)).allMatch(ms -> ms <= 60);
    assertThat(waitsMs.subList(waitsMs.size() - CONNECTIONS, waitsMs.size()))
        .allMatch(ms -> ms >= 320 && ms <= 480);
    assertThat(run.events(MetadataRequested.class)).isEmpty();
  }

  @Test
  void heldRecordsFailAtTheDeliveryTimeout() {
    TracedRun run =
        new TestScenario()
            .with(
                fleet
                    .topic("absent")
                    .startingAt(0)
                    .set("request.timeout.ms", 1_000)
                    .set("delivery.timeout.ms", 2_000))
            .lasting(3)
            .trace(seed);

    assertThat(run.times(RecordsFailed.class).get(0)).isCloseTo(2, within(0.001));
    assertThat(run.events(RecordsFailed.class))
        .allMatch(failed -> failed.failure() == RecordFailure.DELIVERY_TIMEOUT);
  }

  @Test
  void withMetadataVersionsItAsksOnlyABrokerThatKnowsMore() {
    TracedRun run =
        leaderMoves(new TestScenario().model(ClientModel.METADATA_VERSION, true).with(fleet))
            .at(0.5, new NodeAction.StickApply(broker(2), null))
            .lasting(6)
            .trace(seed);

    assertThat(run.events(AttemptFailed.class)).hasSizeGreaterThan(50);
    assertThat(run.events(MetadataRequested.class))
        .hasSizeBetween(CONNECTIONS, 2 * CONNECTIONS)
        .allMatch(asked -> asked.peer().brokerId() == 1);
  }

  @Test
  void consumerFetchesWithoutAGroup() {
    TracedRun run =
        leaderMoves(new TestScenario().with(consumers("per-connection"))).lasting(3).trace(seed);

    assertThat(run.events(AttemptFailed.class))
        .isNotEmpty()
        .allMatch(failed -> failed.api() == Api.FETCH);
    assertThat(run.events(RequestSent.class)).isEmpty();
    assertThat(run.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  /** The one partition moves from broker 1 to broker 2 after a second. */
  private static TestScenario leaderMoves(TestScenario scenario) {
    return scenario
        .assignment(List.of(List.of(1, 2)))
        .at(1, new AdminAction.MoveLeaders(List.of()));
  }
}
