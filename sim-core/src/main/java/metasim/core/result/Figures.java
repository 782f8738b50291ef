package metasim.core.result;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * Every metric of one run, in total or for one fleet or service.
 *
 * @param errors raw counts by {@code source:CODE}, such as {@code produce:NOT_LEADER_OR_FOLLOWER}
 */
public record Figures(Map<Metric, Double> values, Map<String, Long> errors) {
  public double get(Metric metric) {
    return requireNonNull(values.get(metric), metric.key());
  }

  /** Whether the run ended before the metric's true value was known. */
  public boolean isCensored(Metric metric) {
    return metric.isCensorable() && get(Metric.UNRECOVERED_CLIENTS) > 0;
  }
}
