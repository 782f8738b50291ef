package metasim.scenarios;

import static java.time.Duration.ofSeconds;
import static metasim.scenarios.Samples.SMALL;
import static metasim.scenarios.Samples.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import metasim.core.scenario.Event;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import metasim.core.settings.BrokerSettings;
import org.junit.jupiter.api.Test;

class ScenarioDocumentTest {
  @Test
  void aPipeDoesNotNameTheScenario() {
    for (String pipe : List.of("/dev/stdin", "/dev/fd/63", "/proc/self/fd/11")) {
      assertThat(ScenarioDocument.parse(SMALL, pipe).resolve().scenario().name())
          .isEqualTo("scenario");
    }
  }

  @Test
  void aNameThatCannotBeOpenedGetsAHint() {
    assertThatThrownBy(() -> ScenarioDocument.load("-")).hasMessageContaining("/dev/stdin");
    assertThatThrownBy(() -> ScenarioDocument.load("a\0b")).hasMessageContaining("LC_ALL=C.UTF-8");
  }

  @Test
  void readsEveryPartOfAFormatOneFile() {
    ResolvedScenario resolved = resolve(Samples.formatOne());
    Scenario scenario = resolved.scenario();

    assertThat(scenario.name()).isEqualTo("example");
    assertThat(scenario.cluster().brokers()).containsExactly(1, 2, 3, 4);
    assertThat(scenario.cluster().activeController()).isEqualTo(1);
    assertThat(scenario.topics().get(0).leaders()).containsExactly(1, 3);
    assertThat(scenario.topics().get(0).config().get(BrokerSettings.MIN_INSYNC_REPLICAS))
        .isEqualTo(2);
    assertThat(scenario.fleets())
        .extracting(fleet -> fleet.profile().description())
        .containsExactly("java-3.5 producer", "java-4.3 consumer");
    assertThat(scenario.fleets().get(1).bootstrap()).containsExactly(1);
    assertThat(scenario.events())
        .hasSize(6)
        .contains(
            new Event(
                ofSeconds(20),
                new NodeAction.Restart(List.of(new Target.Broker(2)), ofSeconds(3))));
    assertThat(resolved.variants().get("tuned").asMap())
        .hasToString("{reconnect.backoff.ms=500, reconnect.backoff.max.ms=5000}");
    assertThat(resolved.expectations())
        .extracting(Expectation::text)
        .containsExactly("peak_qps < 1000", "fleets.checkout.failed_records = 0");
    assertThat(resolved.warnings()).isEmpty();
  }

  @Test
  void fillsInTheDefaults() {
    Scenario scenario = resolve(SMALL).scenario();
    FleetSpec fleet = scenario.fleets().get(0);

    assertThat(scenario.name()).isEqualTo("my");
    assertThat(scenario.duration()).isEqualTo(ofSeconds(60));
    assertThat(scenario.measureFrom()).isZero();
    assertThat(scenario.topics().get(0).leaders()).containsExactly(1, 2, 3, 1, 2, 3);
    assertThat(fleet.profile().label()).isEqualTo("java-4.3");
    assertThat(fleet.bootstrap()).containsExactly(1, 2, 3);
    assertThat(fleet.connections()).isEqualTo(1);
  }

  @Test
  void defaultTimesFollowTheEventsAndColdStarts() {
    Scenario scenario =
        resolve(SMALL + "    start: 5s\nevents: [{at: 40s, restart: 1}, {at: 20s, crash: 1}]")
            .scenario();

    assertThat(scenario.measureFrom()).isEqualTo(ofSeconds(5));
    assertThat(scenario.duration()).isEqualTo(ofSeconds(100));
    assertThat(scenario.events())
        .extracting(Event::at)
        .containsExactly(ofSeconds(20), ofSeconds(40));
  }

  @Test
  void resolvedJsonReadsBackToTheSameScenarioAndVariants() {
    ScenarioDocument original =
        Samples.document(
            Samples.formatOne(), "acks=1", "model.network.delay={uniform: [1ms, 2.5ms]}");
    ResolvedScenario first = original.resolve();
    ScenarioDocument copy = ScenarioDocument.parse(first.json().toPrettyString(), "copy.json");

    assertThat(copy.resolve().scenario()).isEqualTo(first.scenario());
    assertThat(copy.resolve().json()).isEqualTo(first.json());
    assertThat(ScenarioDocument.of(first.json(), "result.json").resolveVariant("tuned").scenario())
        .isEqualTo(original.resolveVariant("tuned").scenario());
  }

  @Test
  void tooManyVariantsAreRefused() {
    StringBuilder text = new StringBuilder("variants:\n");
    for (int variant = 0; variant <= Limits.VARIANTS; variant++) {
      text.append("  v").append(variant).append(": {acks: 1}\n");
    }

    assertThatThrownBy(() -> resolve(text.toString()))
        .hasMessageContaining("variants: has more than the limit of 1000");
  }
}
