package metasim.studies.result;

import java.util.List;
import metasim.core.result.Metric;

/** What every result must hold, whichever release wrote it. */
public final class Required {
  /**
   * The metrics that a finding reasons with. Any other may be {@link Estimate#NOT_RECORDED}. Never
   * add to this list: the files that users have stored lack every newer metric.
   */
  public static final List<Metric> METRICS =
      List.of(
          Metric.BASELINE_QPS,
          Metric.PEAK_QPS,
          Metric.STORM_S,
          Metric.RECOVERY_S,
          Metric.STALLED_CLIENT_S,
          Metric.MAX_LATENCY_MS,
          Metric.FAILED_RECORDS,
          Metric.UNRECOVERED_CLIENTS);

  private Required() {}

  /** The message reaches the user who opens a damaged file. */
  static void present(boolean present, String what) {
    if (!present) {
      throw new IllegalArgumentException(what + " is missing");
    }
  }
}
