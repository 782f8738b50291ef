package metasim.core.client.java.consumer;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.kernel.RandomStream;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.Action;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import metasim.core.settings.Version;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupUnderFaultsTest {
  private static final int FAULTS = 6;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyAcknowledgedRecordIsReadOnceTheFaultsAreOver(long seed) {
    RandomStream random = new RandomStream(seed);
    Version version = random.pick(List.of(Version.latest(3, 5), Version.latest(4, 3)));
    TestScenario scenario =
        new TestScenario(version, Map.of("offsets.topic.num.partitions", "2"))
            .with(
                working(random.pick(List.of("java-" + version, "librdkafka-2.14")), random)
                    .count(3)
                    .set("session.timeout.ms", 6_000)
                    .set("enable.auto.commit", random.nextBoolean()))
            .with(producers("java-4.3").named("writers").rate(2))
            // The first event starts the measurement, and the last leaves time to read everything.
            .at(0, new FleetAction.Scale("writers", 1, Duration.ZERO))
            .at(110, new FleetAction.Scale("writers", 0, Duration.ZERO))
            .lasting(120);
    for (int fault = 0; fault < FAULTS; fault++) {
      scenario.at(5 * fault + random.nextDouble(0, 5), fault(random));
    }

    RunResult result = Simulation.run(scenario.build(), seed, RunOptions.DEFAULT);

    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
    assertThat(result.fleets().get("app").get(Metric.RECORDS))
        .isEqualTo(result.fleets().get("writers").get(Metric.RECORDS));
  }

  private static TestFleet working(String client, RandomStream random) {
    TestFleet group = consumers(client).processing(random.pick(List.of(0, 1, 150)));
    return random.nextBoolean()
        ? group.committingSync().set("max.poll.interval.ms", 20_000)
        : group;
  }

  private static Action fault(RandomStream random) {
    List<Target> victim = broker(1 + random.nextInt(3));
    Duration length = Duration.ofSeconds(1 + random.nextInt(15));
    return random.pick(
        List.of(
            new NodeAction.Restart(victim, length),
            new NodeAction.Pause(victim, length),
            new NetworkAction.Partition(victim, List.of(), length),
            new NetworkAction.Partition(List.of(new Target.Fleet("app")), List.of(), length),
            new AdminAction.MoveLeaders(List.of()),
            new FleetAction.RestartFleet("app", length, Duration.ofSeconds(2)),
            new FleetAction.Scale("app", 1 + random.nextInt(5), Duration.ZERO)));
  }
}
