package metasim.studies.oncall;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import metasim.core.scenario.Scenario;
import metasim.scenarios.ObservedSeries;
import metasim.scenarios.ObservedSeries.Point;
import metasim.studies.plan.InvalidStudyException;
import metasim.studies.result.ObservedOverlay;
import metasim.studies.result.ObservedOverlay.Sample;
import metasim.studies.stats.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * A dashboard's export, and how to hold a simulated rate against it.
 *
 * @param window of the {@code rate()} behind it; if null, a dashboard's usual minute is assumed
 * @param faultAt the time from its first point to the first fault; if null, whatever fits best
 */
public record Observation(
    ObservedSeries series, @Nullable Duration window, @Nullable Duration faultAt) {
  private static final int ALIGNMENTS_TRIED = 1_000;
  private static final int DIGITS = 5;

  /** Each point's error, as a share of the observed peak. */
  public double[] residuals(Scenario scenario, RateCurve simulated) {
    double shiftMs = shiftMs(scenario, simulated);
    double scale = Math.max(series.peakQps(), 1e-9);
    return series.points().stream()
        .mapToDouble(point -> error(point, simulated, shiftMs) / scale)
        .toArray();
  }

  public ObservedOverlay overlay(String variant, Scenario scenario, RateCurve simulated) {
    double shiftMs = shiftMs(scenario, simulated);
    List<Sample> samples = new ArrayList<>();
    double squares = 0;
    int compared = 0;
    double peak = 0;
    for (Point point : series.points()) {
      double timeMs = point.offsetMs() + shiftMs;
      Double rate = null;
      if (timeMs >= 0 && timeMs - windowMs() < simulated.endMs()) {
        rate = Numbers.round(simulated.rate(timeMs, windowMs()), DIGITS);
        squares += (rate - point.qps()) * (rate - point.qps());
        peak = Math.max(peak, rate);
        compared++;
      }
      samples.add(new Sample(timeMs, Numbers.tidy(point.qps()), rate));
    }
    if (compared == 0) {
      throw new InvalidStudyException(
          "no observed point falls within the simulated time. Check --fault-at and --window.");
    }
    double rmse = Math.sqrt(squares / compared);
    double faultAtMs = faultMs(scenario) - shiftMs;
    return new ObservedOverlay(
        series.points().size(),
        series.stepMs(),
        Numbers.tidy(series.peakQps()),
        variant,
        windowMs(),
        faultAtMs,
        peak,
        Numbers.round(rmse, DIGITS),
        Objects.requireNonNullElse(Numbers.percent(rmse, series.peakQps()), 0.0),
        samples,
        assumptions(faultAtMs));
  }

  private List<String> assumptions(double faultAtMs) {
    List<String> assumptions = new ArrayList<>();
    if (window == null) {
      assumptions.add(
          "An export does not record its rate() window, so 1 min is assumed. Give yours with --window.");
    }
    if (faultAt == null) {
      assumptions.add(
          "The fault is placed where the curves fit best, "
              + Numbers.brief(faultAtMs / 1e3)
              + " s from the first point. Give the true time with --fault-at.");
    }
    assumptions.add("Where a window reaches outside the run, the simulated rate is its baseline.");
    return assumptions;
  }

  /** What to add to a point's offset to get its time in the simulation. */
  private double shiftMs(Scenario scenario, RateCurve simulated) {
    if (faultAt != null) {
      return faultMs(scenario) - (double) faultAt.toMillis();
    }
    // The observed peak has to fall where the fault can show.
    Point peak = series.peak();
    double earliestMs = faultMs(scenario) - (double) peak.offsetMs();
    double spanMs = simulated.endMs() + windowMs() - faultMs(scenario);
    double bestMs = earliestMs;
    double least = Double.POSITIVE_INFINITY;
    for (int step = 0; step < ALIGNMENTS_TRIED; step++) {
      double shiftMs = Math.rint(earliestMs + spanMs * step / ALIGNMENTS_TRIED);
      double squares = 0;
      for (Point point : series.points()) {
        double error = error(point, simulated, shiftMs);
        squares += error * error;
      }
      if (squares < least) {
        least = squares;
        bestMs = shiftMs;
      }
    }
    return bestMs;
  }

  private double error(Point point, RateCurve simulated, double shiftMs) {
    return simulated.rate(point.offsetMs() + shiftMs, windowMs()) - point.qps();
  }

  private double windowMs() {
    return window == null ? RateCurve.DASHBOARD_WINDOW_MS : (double) window.toMillis();
  }

  private static double faultMs(Scenario scenario) {
    Duration fault =
        scenario.events().isEmpty() ? scenario.measureFrom() : scenario.events().get(0).at();
    return (double) fault.toMillis();
  }
}
