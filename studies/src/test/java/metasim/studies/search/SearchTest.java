package metasim.studies.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import metasim.core.Simulation;
import metasim.core.result.Metric;
import metasim.scenarios.Expectation;
import metasim.scenarios.MetricPath;
import metasim.scenarios.ScenarioDocument;
import metasim.studies.Comparison;
import metasim.studies.Synthetic;
import metasim.studies.plan.Axis;
import metasim.studies.plan.Seeds;
import metasim.studies.plan.Subject;
import metasim.studies.result.Headroom;
import metasim.studies.result.StudyResult;
import metasim.studies.result.Tuning;
import metasim.studies.result.VariantResult;
import metasim.studies.runs.Runner;
import metasim.studies.runs.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  private static final Seeds SEEDS = new Seeds(1, 2);
  private final Subject subject = Synthetic.subject("");

  /**
   * More backoff lowers the peak and slows the recovery, so the best cell lies on the constraint.
   */
  private static final Simulator TRADE_OFF =
      Synthetic.model(
          (fleet, random) -> {
            double retry = Synthetic.setting(fleet, "retry.backoff.ms");
            double reconnect = Synthetic.setting(fleet, "reconnect.backoff.ms");
            return Map.of(
                Metric.PEAK_QPS,
                fleet.count()
                    * (30 + 4_000 / retry + 9_000 / reconnect)
                    * random.nextDouble(0.99, 1.01),
                Metric.RECOVERY_S,
                9 + retry / 200 + reconnect / 500);
          });

  @ParameterizedTest
  @ValueSource(doubles = {10.5, 13})
  void tuneComesWithinFivePercentOfAnExhaustiveGridWithAThirdOfItsRuns(double limitS) {
    assertNearTheGridsBest(
        TRADE_OFF,
        subject,
        SEEDS,
        limitS,
        "retry.backoff.ms=40..1000",
        "reconnect.backoff.ms=50..1000");
  }

  @Test
  void tuneSaysWhenItsWinnerIsAtAnEndOfARange() {
    assertThat(tune(TRADE_OFF, "retry.backoff.ms=50..200", "recovery_s < 99").findings())
        .anyMatch(text -> text.startsWith("retry.backoff.ms=200 is at the upper end"));
    assertThat(tune(TRADE_OFF, "retry.backoff.ms=50..1000", "recovery_s < 11").findings())
        .noneMatch(text -> text.contains("end of its range"));
  }

  @Test
  void tuneDoesSoOnTheRealSimulatorToo() {
    Subject storm =
        Subject.of(ScenarioDocument.parse(Synthetic.STORM, "storm.yaml"), "metasim test");
    assertNearTheGridsBest(
        Simulation::run,
        storm,
        new Seeds(1, 1),
        2.6,
        "reconnect.backoff.ms=10..1000",
        "retry.backoff.ms=50..400");
  }

  private static void assertNearTheGridsBest(
      Simulator model, Subject subject, Seeds seeds, double limitS, String... ranges) {
    List<Axis> axes = Axis.parseAll(List.of(ranges));
    List<Axis> listed =
        axes.stream().map(axis -> new Axis(axis.key(), axis.searchValues())).toList();
    try (Runner runner = Synthetic.runner(model)) {
      List<VariantResult> grid =
          Comparison.of(subject, seeds, listed, List.of()).run(runner).variants();
      List<VariantResult> allowed =
          grid.stream().filter(cell -> cell.metric(Metric.RECOVERY_S).median() < limitS).toList();
      Tuning tuning = tune(subject, seeds, axes, "recovery_s < " + limitS, runner).tuning();
      VariantResult winner =
          allowed.stream()
              .filter(cell -> cell.overrides().equals(tuning.best()))
              .findFirst()
              .orElseThrow();
      double least =
          allowed.stream()
              .mapToDouble(cell -> cell.metric(Metric.PEAK_QPS).median())
              .min()
              .orElseThrow();

      assertThat(grid).hasSizeGreaterThan(200);
      assertThat(winner.metric(Metric.PEAK_QPS).median()).isLessThanOrEqualTo(1.05 * least);
      assertThat(tuning.runs()).isLessThanOrEqualTo((grid.size() - 1) * seeds.count() / 3);
    }
  }

  @Test
  void tuneProposesNothingThatAClientWouldRefuse() {
    Simulator shorterIsBetter =
        Synthetic.model(
            (fleet, random) ->
                Map.of(Metric.PEAK_QPS, Synthetic.setting(fleet, "delivery.timeout.ms")));
    Tuning tuning =
        tune(shorterIsBetter, "delivery.timeout.ms=10000..120000", "recovery_s < 1").tuning();
    assertThat(tuning.best()).isEqualTo(Map.of("delivery.timeout.ms", "40000"));
  }

  @Test
  void aWinnerThatWasOnlyLuckyGivesWayToTheNext() {
    Simulator luckyAtFirst =
        (scenario, seed, options, progress) -> {
          double backoff = Synthetic.setting(scenario.fleets().get(0), "retry.backoff.ms");
          double recovery = backoff == 300 && !SEEDS.list().contains(seed) ? 20 : 10;
          return Synthetic.result(
              seed, Map.of(Metric.PEAK_QPS, 1 / backoff, Metric.RECOVERY_S, recovery));
        };
    StudyResult result = tune(luckyAtFirst, "retry.backoff.ms=100,200,300", "recovery_s < 13");
    assertThat(result.tuning().best()).isEqualTo(Map.of("retry.backoff.ms", "200"));
    assertThat(result.seeds()).doesNotContainAnyElementsOf(result.tuning().searchSeeds());
  }

  @Test
  void afterLuckySeedsTheSearchFallsBackOnAPointWithEnoughMargin() {
    Simulator slowerOnFreshSeeds =
        (scenario, seed, options, progress) -> {
          double backoff = Synthetic.setting(scenario.fleets().get(0), "retry.backoff.ms");
          double recovery = backoff / 100 + (SEEDS.list().contains(seed) ? 0 : 7);
          return Synthetic.result(
              seed, Map.of(Metric.PEAK_QPS, 1 / backoff, Metric.RECOVERY_S, recovery));
        };
    assertThat(
            tune(slowerOnFreshSeeds, "retry.backoff.ms=100..1000:100", "recovery_s <= 10")
                .tuning()
                .best())
        .isEqualTo(Map.of("retry.backoff.ms", "300"));
  }

  @Test
  void tuneSaysWhenNothingMeetsTheConstraints() {
    StudyResult result = tune(TRADE_OFF, "retry.backoff.ms=50..1000", "recovery_s < 5");
    assertThat(result.succeeded()).isFalse();
    assertThat(result.tuning().trials())
        .isNotEmpty()
        .allMatch(trial -> trial.failure().startsWith("recovery_s < 5"));
  }

  @ParameterizedTest
  @CsvSource({"37, 37, 38", "5, , 10", "99999, 5000, "})
  void headroomFindsTheBreakingPointOrSaysThatItIsOutOfRange(
      int limit, String largest, String firstFailing) {
    Headroom headroom = headroom("fleets.checkout.count=10..5000", limit);
    assertThat(headroom.largest()).isEqualTo(largest);
    assertThat(headroom.firstFailing()).isEqualTo(firstFailing);
  }

  @Test
  void headroomIsWithinTwoPercentBelowALargeBreakingPoint() {
    assertThat(Integer.parseInt(headroom("fleets.checkout.count=10..5000", 3_333).largest()))
        .isBetween(3_267, 3_333);
  }

  private Headroom headroom(String range, int limit) {
    try (Runner runner =
        Synthetic.runner(
            Synthetic.model((fleet, random) -> Map.of(Metric.PEAK_QPS, (double) fleet.count())))) {
      Constraints constraints =
          new Constraints(subject, List.of(Expectation.parse("peak_qps <= " + limit)));
      return new HeadroomSearch(subject, SEEDS, Axis.parse(range), constraints)
          .run(runner)
          .headroom();
    }
  }

  private StudyResult tune(Simulator model, String axis, String constraint) {
    try (Runner runner = Synthetic.runner(model)) {
      return tune(subject, SEEDS, List.of(Axis.parse(axis)), constraint, runner);
    }
  }

  private static StudyResult tune(
      Subject subject, Seeds seeds, List<Axis> axes, String constraint, Runner runner) {
    Constraints constraints = new Constraints(subject, List.of(Expectation.parse(constraint)));
    Tuner tuner = new Tuner(subject, seeds, axes, MetricPath.parse("peak_qps"), constraints);
    return tuner.run(runner, tuner.defaultPoints());
  }
}
