package metasim.scenarios.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.kernel.LimitReachedException;
import metasim.core.model.Thresholds;
import metasim.core.result.Figures;
import metasim.core.result.Incident;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Role;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.function.Executable;

/** What must hold of every run. A failure prints a file that repeats it with seed 1. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class RandomScenariosTest {
  private static final long BATCH = Long.getLong("batch", 0);
  private static final long SEED = 1;
  private static final RunOptions EXACT = new RunOptions("red-1", true);

  /** A thousand times what a scenario takes. */
  private static final Duration HANG = Duration.ofMinutes(3);

  @Property(seed = "1")
  void everyClientRecoversOnceTheFaultsHaveEnded(@ForAll("mild") RandomScenario random) {
    withoutHanging(() -> checkMild(random.read()));
  }

  @Property(seed = "2")
  void anyValidScenarioEndsInASoundResultOrAtALimit(@ForAll("wild") RandomScenario random) {
    withoutHanging(() -> checkWild(random.read()));
  }

  @Provide
  Arbitrary<RandomScenario> mild() {
    return RandomScenario.any(Temper.MILD, BATCH);
  }

  @Provide
  Arbitrary<RandomScenario> wild() {
    return RandomScenario.any(Temper.WILD, BATCH);
  }

  static void checkMild(Scenario scenario) {
    for (RunResult result : runSoundly(scenario)) {
      Incident last = result.incidents().get(result.incidents().size() - 1);
      assertThat(last.startMs()).as("start of the calm").isEqualTo(RandomEvents.CALM_MS);
      assertThat(last.total().get(Metric.FAILED_RECORDS)).as("records failed in the calm").isZero();
      assertThat(last.total().get(Metric.DELAYED_RECORDS))
          .as("records delayed in the calm")
          .isZero();
      assertThat(last.total().get(Metric.ROUTING_ERRORS)).as("routing errors in the calm").isZero();
    }
  }

  static void checkWild(Scenario scenario) {
    try {
      runSoundly(scenario);
    } catch (LimitReachedException e) {
      assertThat(e).hasMessageMatching(".* at [0-9.]+ s.*; .+");
    }
  }

  /** Returns the exact run, and the default one in which calm producers sleep. */
  private static List<RunResult> runSoundly(Scenario scenario) {
    RunResult exact = Simulation.runChecked(scenario, SEED, EXACT);
    assertThat(Simulation.run(scenario, SEED, EXACT).equals(exact))
        .as("a second run is identical")
        .isTrue();
    scenario.fleets().forEach(fleet -> checkRecords(scenario, fleet, exact));
    List<RunResult> results = List.of(exact, Simulation.run(scenario, SEED, RunOptions.DEFAULT));
    for (RunResult result : results) {
      assertThat(result.total().values().values())
          .allMatch(value -> value >= 0 && Double.isFinite(value));
    }
    return results;
  }

  /**
   * Holds the totals against the workload, where arithmetic gives it. What is neither acknowledged
   * nor failed must be recent, or else be counted as delayed.
   */
  private static void checkRecords(Scenario scenario, FleetSpec fleet, RunResult result) {
    if (fleet.profile().role() != Role.PRODUCER
        || fleet.arrivals() != FleetSpec.Arrivals.STEADY
        || fleet.start() != null
        || scenario.events().stream().anyMatch(event -> event.action() instanceof FleetAction)) {
      return;
    }
    Figures figures = result.fleets().get(fleet.name());
    double settled = figures.get(Metric.RECORDS) + figures.get(Metric.FAILED_RECORDS);
    long seconds = scenario.duration().toSeconds();
    long recentSeconds = scenario.model().get(Thresholds.STALL).toSeconds();
    assertThat(settled)
        .as("records of %s acknowledged or failed", fleet.name())
        .isLessThanOrEqualTo(fleet.count() * Math.ceil(fleet.rate() * seconds))
        .isGreaterThanOrEqualTo(
            fleet.count() * Math.floor(fleet.rate() * (seconds - recentSeconds))
                - figures.get(Metric.DELAYED_RECORDS));
  }

  private static void withoutHanging(Executable check) {
    assertTimeoutPreemptively(HANG, check);
  }
}
