package metasim.core.result;

import java.util.List;
import java.util.Map;

/**
 * What followed one fault, or several that came together. Requests and records count up to the next
 * incident. A stall counts in full in the incident in which it began. Times are from {@code
 * startMs}.
 *
 * @param id the same in every run of the scenario
 * @param fleets those that had a stall or a failed record
 * @param client the one that had the longest stall; empty if none stalled
 * @param steps of that stall or, without one, of the time without an active controller
 */
public record Incident(
    String id,
    double startMs,
    String label,
    Figures total,
    Map<String, Figures> fleets,
    String client,
    List<Step> steps) {
  /** The metrics that mean something for a part of a run. */
  public static boolean measures(Metric metric) {
    return metric != Metric.BASELINE_QPS
        && metric != Metric.P99_LATENCY_MS
        && metric != Metric.P999_LATENCY_MS;
  }
}
