package metasim.core.cluster.broker.group;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.CoordinatorFound;
import metasim.core.event.ClientEvent.GroupRequestFailed;
import metasim.core.event.ClientEvent.RequestSent;
import metasim.core.event.ClusterEvent;
import metasim.core.initial.OffsetsTopic;
import metasim.core.kernel.Delay;
import metasim.core.model.BrokerModel;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NodeAction;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoordinatorMoveTest {
  private static TestScenario groupOnBroker1(Version version) {
    return new TestScenario(version, Map.of("offsets.topic.num.partitions", "1"))
        .with(consumers("java-3.5").coordinator(1).set("auto.commit.interval.ms", 500));
  }

  @ParameterizedTest
  @CsvSource({"3, 5, REQUEST_TIMED_OUT", "4, 3, COORDINATOR_NOT_AVAILABLE"})
  void deadFollowerOfTheOffsetsTopicMakesCommitsTimeOut(int major, int minor, ErrorCode error) {
    TracedRun result =
        groupOnBroker1(Version.latest(major, minor))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(8)
            .trace(1);
    assertThat(
            result
                .times(
                    GroupRequestFailed.class,
                    new GroupRequestFailed(Api.OFFSET_COMMIT, error)::equals)
                .get(0))
        .isBetween(6.0, 6.6);
  }

  @Test
  void newCoordinatorRefusesCommitsWhileItLoadsAndKeepsTheGeneration() {
    TracedRun result =
        groupOnBroker1(Version.latest(4, 3))
            .model(BrokerModel.COORDINATOR_LOAD_TIME, Delay.constantMs(2_000))
            .at(1, new AdminAction.MoveLeaders(List.of(OffsetsTopic.NAME)))
            .lasting(8)
            .trace(1);
    assertThat(result.times(CoordinatorFound.class, e -> e.brokerId() == 2)).hasSize(1);
    assertThat(
            result.times(
                GroupRequestFailed.class, e -> e.error() == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS))
        .isNotEmpty()
        .allMatch(at -> at < 3.3);
    assertThat(result.times(RequestSent.class, e -> e.request().api() == Api.JOIN_GROUP)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3, 9, false", "4, 0, true"})
  void heartbeatsWaitForTheWritesOfOtherGroups(int major, int minor, boolean wait) {
    TracedRun result =
        new TestScenario(Version.latest(major, minor), Map.of("offsets.topic.num.partitions", "1"))
            .with(
                consumers("java-4.3")
                    .coordinator(1)
                    .set("enable.auto.commit", false)
                    .set("heartbeat.interval.ms", 500))
            .with(
                consumers("java-4.3")
                    .named("others")
                    .coordinator(1)
                    .set("auto.commit.interval.ms", 500))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(8)
            .trace(1);
    assertThat(
            result
                .events(GroupRequestFailed.class)
                .contains(
                    new GroupRequestFailed(Api.HEARTBEAT, ErrorCode.COORDINATOR_NOT_AVAILABLE)))
        .isEqualTo(wait);
  }

  @ParameterizedTest
  @CsvSource({"3, 9, 3", "4, 0, 6"})
  void initialDelayRepeatsForARestartedGroupOnlyFromKafka4(int major, int minor, double delayS) {
    TracedRun result =
        new TestScenario(Version.latest(major, minor), Map.of())
            .with(consumers("java-4.3").count(3))
            .at(0, new FleetAction.RestartFleet("app", Duration.ofSeconds(1), Duration.ZERO))
            .lasting(9)
            .trace(1);
    assertThat(result.times(ClusterEvent.Rebalanced.class))
        .singleElement()
        .satisfies(at -> assertThat(at).isCloseTo(1.1 + delayS, within(0.15)));
  }
}
