package metasim.lab.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.ClusterProfile;
import metasim.lab.recording.Recordings;
import metasim.reports.content.CheckedProfiles;
import org.junit.jupiter.api.Test;

/** A report must not call a profile checked unless a recording has it. */
class CheckedProfilesTest {
  private final List<Scenario> recorded =
      Recordings.FOLDER.all().stream().map(RecordedScenario::resolve).toList();

  @Test
  void everyCheckedClientIsInARecording() {
    assertThat(
            recorded.stream()
                .flatMap(scenario -> scenario.fleets().stream())
                .map(FleetSpec::profile))
        .map(
            client ->
                new ClientProfile(client.library(), client.version().line(), client.role())
                    .description())
        .containsAll(CheckedProfiles.CLIENTS);
  }

  @Test
  void everyCheckedClusterIsInARecording() {
    assertThat(recorded.stream().map(scenario -> scenario.cluster().profile()))
        .map(cluster -> new ClusterProfile(cluster.version().line(), cluster.mode()))
        .containsAll(CheckedProfiles.CLUSTERS);
  }
}
