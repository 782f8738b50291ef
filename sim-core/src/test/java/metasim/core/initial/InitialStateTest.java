package metasim.core.initial;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.kernel.Scheduler;
import metasim.core.metadata.Topics;
import metasim.core.network.Network;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InitialStateTest {
  private final Topics topics = new Topics();

  @Test
  void groupLivesWhereKafkaHashesItsName() {
    InitialState state =
        of(new TestScenario().with(TestFleet.consumers("java-4.3").named("billing")));

    assertThat(state.group("billing").offsetsPartition().partition())
        .isEqualTo(Math.abs("billing".hashCode()) % 50);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "50"})
  void groupsWhoseNamesHashAlikeGetTheCoordinatorsTheyAskFor(String partitions) {
    List<String> names = List.of("AaAa", "AaBB", "BBBB");
    TestScenario builder =
        new TestScenario(Version.latest(4, 3), Map.of("offsets.topic.num.partitions", partitions));
    for (String name : names) {
      builder.with(
          TestFleet.consumers("java-4.3").named(name).coordinator(names.indexOf(name) + 1));
    }

    assertThat(of(builder).groups().values())
        .extracting(group -> requireNonNull(group.coordinator()).id())
        .containsExactly(1, 2, 3);
  }

  @Test
  void warmGroupHasEachPartitionAssignedOnce() {
    InitialState state =
        of(new TestScenario().with(TestFleet.consumers("java-4.3").named("billing").count(2)));
    InitialState.Group group = state.group("billing");

    assertThat(group.members())
        .hasSize(2)
        .flatExtracting(member -> group.assignment().of(member.memberId()))
        .doesNotHaveDuplicates()
        .hasSize(state.image().partitionCount(topics.named(TestScenario.TOPIC)));
  }

  @Test
  void clusterWithoutGroupsHasNoOffsetsTopic() {
    InitialState state = of(new TestScenario().with(TestFleet.consumers("per-connection")));

    assertThat(state.groups()).isEmpty();
    assertThat(state.image().topic(topics.named(OffsetsTopic.NAME))).isNull();
  }

  private InitialState of(TestScenario builder) {
    Scenario scenario = builder.build();
    return InitialState.of(scenario, topics, new Network(new Scheduler(), scenario.model()));
  }
}
