package metasim.studies.oncall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import metasim.core.scenario.Scenario;
import metasim.scenarios.ObservedSeries;
import metasim.scenarios.ObservedSeries.Point;
import metasim.studies.Synthetic;
import metasim.studies.result.ObservedOverlay;
import org.junit.jupiter.api.Test;

class ObservationTest {
  private final Scenario scenario = Synthetic.subject("").base().scenario();

  /** 100/s, and 1,100/s for the 10 s after the fault at 4 s. */
  private final RateCurve simulated =
      RateCurve.of(
          scenario,
          IntStream.range(0, 20).mapToDouble(s -> s >= 4 && s < 14 ? 1100 : 100).toArray(),
          1_000);

  /** The same storm 35 s after the first point, through a window of 20 s. */
  private final ObservedSeries export = export(100, 100, 100, 100, 350, 600, 350, 100, 100);

  @Test
  void theFaultIsFoundWhereTheCurvesFit() {
    ObservedOverlay overlay =
        new Observation(export, Duration.ofSeconds(20), null).overlay("base", scenario, simulated);
    assertThat(overlay.faultAtMs()).isCloseTo(35_000, within(100.0));
    assertThat(overlay.errorPercent()).isLessThan(0.5);
    assertThat(overlay.points()).isEqualTo(9);
    assertThat(overlay.peakQps()).isEqualTo(600);
    assertThat(overlay.assumptions()).anyMatch(text -> text.contains("--fault-at"));
  }

  @Test
  void aWrongWindowShowsInTheError() {
    ObservedOverlay overlay =
        new Observation(export, null, Duration.ofSeconds(35)).overlay("base", scenario, simulated);
    assertThat(overlay.simulatedPeakQps()).isCloseTo(266.67, within(0.01));
    assertThat(overlay.errorPercent()).isGreaterThan(20);
  }

  @Test
  void aFaultTimeThatLeavesNoOverlapIsRefused() {
    Observation observation = new Observation(export, null, Duration.ofHours(1));
    assertThatThrownBy(() -> observation.overlay("base", scenario, simulated))
        .hasMessageContaining("--fault-at");
  }

  private static ObservedSeries export(double... qps) {
    List<Point> points =
        IntStream.range(0, qps.length)
            .mapToObj(index -> new Point(index * 10_000L, qps[index]))
            .toList();
    return new ObservedSeries(points, 10_000, 1, List.of());
  }
}
