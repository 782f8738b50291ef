package metasim.api;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import metasim.scenarios.MetricPath;
import metasim.studies.result.Estimate;
import metasim.studies.result.StudyResult;
import metasim.studies.summary.Checks;

/**
 * What an {@link Experiment} found. A figure is named as in {@code expect} lines: {@code peak_qps},
 * {@code fleets.checkout.failed_records}, {@code services.shop.longest_stall_s} or {@code
 * errors.produce:NOT_LEADER_OR_FOLLOWER}. An unknown name gives a {@link MetasimException}.
 */
public final class Outcome {
  private final StudyResult result;

  Outcome(StudyResult result) {
    this.result = result;
  }

  /** Whether every condition given to {@link Experiment#expect} holds. */
  public boolean passed() {
    return result.succeeded();
  }

  /** The figure's median over the seeds. */
  public double median(String figure) {
    return estimate(figure).median();
  }

  /** The figure for each seed, in order. */
  public List<Double> values(String figure) {
    List<Double> values = estimate(figure).values();
    return values.isEmpty() ? Collections.nCopies(result.seeds().size(), 0.0) : List.copyOf(values);
  }

  /** Whether clients were still stalled at the end, so that the figure is only a lower bound. */
  public boolean isLowerBound(String figure) {
    return estimate(figure).censored();
  }

  /** Traps in the settings, as {@code metasim check} words them. */
  public List<String> warnings() {
    return List.copyOf(result.warnings());
  }

  /** Each condition and what was found, for an assertion's message. The wording may change. */
  @Override
  public String toString() {
    return result.expectations().stream()
        .map(
            one ->
                (one.passed() ? "passed: " : "FAILED: ")
                    + one.text()
                    + " (found "
                    + one.actual()
                    + ")")
        .collect(Collectors.joining("\n", result.name() + "\n", ""));
  }

  private Estimate estimate(String figure) {
    MetricPath path = MetasimException.translating(() -> MetricPath.parse(figure));
    boolean ofService = path.scope() == MetricPath.Scope.SERVICE;
    Set<String> names = (ofService ? result.base().allServices() : result.base().fleets()).keySet();
    if (path.isDiagnosis()
        || (path.scope() != MetricPath.Scope.TOTAL && !names.contains(path.name()))) {
      throw new MetasimException(
          figure
              + " is no figure of this scenario, whose "
              + (ofService ? "services" : "fleets")
              + " are "
              + names);
    }
    return Checks.figure(result.base(), path);
  }
}
