package metasim.importers;

import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TreeMap;
import java.util.stream.IntStream;
import metasim.importers.series.RateExport;
import metasim.importers.text.InputFile;
import metasim.scenarios.Limits;
import metasim.scenarios.ObservedSeries;
import metasim.scenarios.ObservedSeries.Point;

/** Turns a dashboard's export into an {@link ObservedSeries}. */
public final class RateImporter {
  private RateImporter() {}

  /** Reads a Grafana CSV export or the answer to a Prometheus {@code query_range} request. */
  public static ObservedSeries read(Path file) {
    return read(InputFile.read(file));
  }

  static ObservedSeries read(InputFile file) {
    RateExport export = RateExport.read(file);
    TreeMap<Long, Double> totals = new TreeMap<>();
    export
        .series()
        .forEach(one -> one.values().forEach((at, qps) -> totals.merge(at, qps, Double::sum)));
    if (totals.size() < 2) {
      throw file.error("has values for fewer than two times; export a range that covers the fault");
    }
    if (totals.size() > Limits.OBSERVED_POINTS) {
      throw RateExport.tooLong(file, "times");
    }
    long firstMs = totals.firstKey();
    List<Point> points =
        totals.entrySet().stream()
            .map(total -> new Point(total.getKey() - firstMs, total.getValue()))
            .toList();
    LongSummaryStatistics gapsMs =
        IntStream.range(1, points.size())
            .mapToLong(i -> points.get(i).offsetMs() - points.get(i - 1).offsetMs())
            .summaryStatistics();
    int missing =
        export.series().stream().mapToInt(one -> points.size() - one.values().size()).sum();
    if (missing > 0) {
      file.note(
          "values missing from single series: "
              + missing
              + "; at those times the total counts the other series");
    }
    if (gapsMs.getMax() >= 10 * gapsMs.getMin()) {
      file.note(
          "has no values for "
              + gapsMs.getMax() / 1000
              + " s in a row; if the clocks changed then, export it again in UTC");
    }
    return new ObservedSeries(points, gapsMs.getMin(), export.series().size(), file.notes());
  }
}
