package metasim.studies.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.result.Incident;
import metasim.core.result.Metric;
import metasim.core.result.Step;

/**
 * One {@link Incident} over all seeds. Its time, label, client and steps are those of the median
 * run.
 *
 * @param metrics by {@link Metric#key()}
 * @param fleets the main ones, for each fleet that had a stall or a failed record with some seed
 */
public record IncidentResult(
    double startMs,
    String label,
    Map<String, Estimate> metrics,
    Map<String, Map<String, Estimate>> fleets,
    String client,
    List<Step> steps) {
  /** The metrics that are kept for each fleet. */
  public static final List<Metric> BY_FLEET =
      List.of(
          Metric.RECOVERY_S,
          Metric.LONGEST_STALL_S,
          Metric.STALLED_CLIENT_S,
          Metric.FAILED_RECORDS,
          Metric.LOST_RECORDS,
          Metric.DUPLICATE_RECORDS);

  /** All that an older result has: one seed's totals. */
  static IncidentResult of(EpisodeFigures episode, double durationMs) {
    double recoveryMs = 1000 * episode.metrics().getOrDefault(Metric.RECOVERY_S.key(), 0.0);
    boolean cutOff = recoveryMs > 0 && Math.round(episode.startMs() + recoveryMs) >= durationMs;
    Map<String, Estimate> metrics = new LinkedHashMap<>();
    episode
        .metrics()
        .forEach(
            (key, value) ->
                metrics.put(
                    key,
                    new Estimate(
                        value,
                        List.of(value),
                        null,
                        cutOff && Metric.ofKey(key).filter(Metric::isCensorable).isPresent())));
    return new IncidentResult(episode.startMs(), episode.label(), metrics, Map.of(), "", List.of());
  }

  public Estimate metric(Metric metric) {
    return metrics.getOrDefault(metric.key(), Estimate.NOT_RECORDED);
  }
}
