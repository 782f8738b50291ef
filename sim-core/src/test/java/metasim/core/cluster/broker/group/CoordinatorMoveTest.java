package metasim.core.cluster.broker.group;

import static metasim.core.TestFleet.consumers;
import static metasim.core.TestScenario.broker;
import static metasim.core.TestScenario.timesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import metasim.core.TestScenario;
import metasim.core.initial.OffsetsTopic;
import metasim.core.kernel.Delay;
import metasim.core.model.BrokerModel;
import metasim.core.protocol.ErrorCode;
import metasim.core.result.RunResult;
import metasim.core.scenario.AdminAction;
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
    RunResult result =
        groupOnBroker1(Version.latest(major, minor))
            .at(1, new NodeAction.Crash(broker(2)))
            .lasting(8)
            .run(1);
    assertThat(timesOf(result, "offset_commit is answered with " + error).get(0))
        .isBetween(6.0, 6.6);
  }

  @Test
  void newCoordinatorRefusesCommitsWhileItLoadsAndKeepsTheGeneration() {
    RunResult result =
        groupOnBroker1(Version.latest(4, 3))
            .model(BrokerModel.COORDINATOR_LOAD_TIME, Delay.constantMs(2_000))
            .at(1, new AdminAction.MoveLeaders(List.of(OffsetsTopic.NAME)))
            .lasting(8)
            .run(1);
    assertThat(timesOf(result, "broker-2 is its coordinator")).hasSize(1);
    assertThat(timesOf(result, "COORDINATOR_LOAD_IN_PROGRESS"))
        .isNotEmpty()
        .allMatch(at -> at < 3.3);
    assertThat(timesOf(result, "JoinGroup")).isEmpty();
  }
}
