package metasim.lab.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.Event;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import metasim.core.scenario.TopicSpec;
import metasim.lab.recording.Fault;
import metasim.lab.recording.Recording;
import metasim.lab.recording.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordedScenarioTest {
  private static final List<Target> BROKER_2 = List.of(new Target.Broker(2));

  @Test
  void tenCalmSecondsComeBeforeTheFault() {
    Scenario scenario = scenario("broker-crash");

    assertThat(scenario.measureFrom()).hasSeconds(10);
    assertThat(scenario.duration()).hasSeconds(45);
    assertThat(scenario.events())
        .containsExactly(new Event(Duration.ofSeconds(10), new NodeAction.Crash(BROKER_2)));
    assertThat(scenario.fleets()).allMatch(fleet -> fleet.start() == null);
  }

  @Test
  void aResumeEndsItsPause() {
    assertThat(scenario("broker-pause").events())
        .extracting(Event::action)
        .containsExactly(new NodeAction.Pause(BROKER_2, Duration.ofSeconds(40)));
  }

  @Test
  void anIsolationIsAPartitionFromEveryoneUntilItHeals() {
    assertThat(RecordedScenario.of(Recordings.named("vanish")).get("events"))
        .hasToString("[{\"at\":\"10s\",\"partition\":\"broker-2\",\"for\":\"45s\"}]");
  }

  @Test
  void aRestartTakesAsLongAsTheMedianRealOne() {
    assertThat(scenario("broker-shutdown").events().get(1).action())
        .isEqualTo(new NodeAction.Restart(BROKER_2, Duration.ofMillis(4016)));
  }

  @Test
  void aTopicWithoutLeadersIsCreatedLaterAndItsClientsStartCold() {
    Scenario scenario = scenario("missing-topic");

    assertThat(scenario.topics()).extracting(TopicSpec::name).containsExactly("orders");
    assertThat(scenario.events().get(0).action()).isInstanceOf(AdminAction.CreateTopic.class);
    assertThat(scenario.fleets()).extracting(FleetSpec::start).containsOnly(Duration.ofSeconds(10));
  }

  @ParameterizedTest
  @CsvSource({"broker-crash, 2", "vanish, 2", "zk-controller-broker-crash, 1"})
  void onlyTheGroupThatIsHitHasTheVictimAsItsCoordinator(String name, int victim) {
    assertThat(scenario(name).fleets())
        .filteredOn(fleet -> Objects.equals(fleet.coordinator(), victim))
        .extracting(FleetSpec::name)
        .containsExactly("java4-consumers-coordinator-hit");
  }

  @Test
  void nothingElseComesFromTheRuns() {
    for (Recording recording : Recordings.FOLDER.all()) {
      if (recording.setup().faults().stream()
          .noneMatch(fault -> fault.action() == Fault.Kind.START)) {
        assertThat(RecordedScenario.of(recording))
            .isEqualTo(RecordedScenario.of(recording.withRuns(List.of(), 0)));
      }
    }
  }

  private static Scenario scenario(String name) {
    return RecordedScenario.resolve(Recordings.named(name));
  }
}
