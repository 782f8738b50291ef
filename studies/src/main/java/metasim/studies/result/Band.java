package metasim.studies.result;

import java.util.List;

/**
 * One series across seeds, bin by bin.
 *
 * @param low the 10th percentile; empty with a single seed
 * @param high the 90th percentile; empty when {@code low} is
 */
public record Band(List<Double> median, List<Double> low, List<Double> high) {
  public Band {
    Required.present(
        low.isEmpty() || (low.size() == median.size() && high.size() == median.size()),
        "part of a series");
  }
}
