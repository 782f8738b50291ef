package metasim.importers.series;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import metasim.importers.text.InputFile;
import metasim.importers.text.JsonText;
import metasim.scenarios.InvalidScenarioException;
import metasim.scenarios.Limits;
import metasim.scenarios.ObservedSeries;
import metasim.scenarios.ObservedSeries.Point;

/** Turns a dashboard's export into an {@link ObservedSeries}. */
public final class RateImporter {

  private static final Pattern METADATA = Pattern.compile("(?i)(?<!update[ _-]?)metadata");
  private static final Pattern REQUEST_LABEL = Pattern.compile("(?i)\\brequest=\"?\\s*([^\",}]+)");
  private static final Pattern OTHER_REQUEST =
      Pattern.compile(
          "(?i)\\b(Produce|Fetch(Consumer|Follower)?|Heartbeat|Offset(Commit|Fetch)|ApiVersions"
              + "|UpdateMetadata|ListOffsets|FindCoordinator)(Requests?)?\\b");
  private static final Pattern TOTAL = Pattern.compile("(?i)\\b(total|sum|all|overall|cluster)\\b");
  private static final Pattern COUNTER = Pattern.compile("(?i)_(total|count)\\b");

  /** Grafana rounds formatted values to three digits. */
  private static final double ROUNDING = 0.02;

  private RateImporter() {}

  /** Reads a Grafana CSV export or the answer to a Prometheus {@code query_range} request. */
  public static ObservedSeries read(Path file) {
    return read(InputFile.read(file));
  }

  public static ObservedSeries read(InputFile file) {
    List<RateSeries> series = series(file);
    TreeMap<Long, Double> totals = new TreeMap<>();
    series.forEach(one -> one.values().forEach((at, qps) -> totals.merge(at, qps, Double::sum)));
    if (totals.size() < 2) {
      throw file.error("has values for fewer than two times; export a range that covers the fault");
    }
    if (totals.size() > Limits.OBSERVED_POINTS) {
      throw tooLong(file, "times");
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
    int missing = series.stream().mapToInt(one -> points.size() - one.values().size()).sum();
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
    return new ObservedSeries(points, gapsMs.getMin(), series.size(), file.notes());
  }

  /** Reads a file, and keeps the series whose sum is the cluster's MetadataRequest rate. */
  public static List<RateSeries> series(InputFile file) {
    List<RateSeries> all =
        JsonText.isIn(file) ? PrometheusAnswer.read(file) : GrafanaCsv.read(file);
    List<RateSeries> filled = all.stream().filter(one -> !one.values().isEmpty()).toList();
    if (filled.isEmpty()) {
      throw file.error("has no values; export a range that covers the fault");
    }
    List<RateSeries> kept = withoutTotal(metadataOnly(filled, file), file);
    if (kept.stream().allMatch(RateSeries::neverFalls)) {
      if (kept.stream()
          .anyMatch(one -> COUNTER.matcher(one.name()).find() && !one.name().contains("rate"))) {
        throw file.error("holds a counter, not a rate; wrap the query in rate(...[1m])");
      }
      file.note("its values never fall; if they are a counter, wrap the query in rate(...[1m])");
    }
    return kept;
  }

  private static List<RateSeries> metadataOnly(List<RateSeries> all, InputFile file) {
    List<RateSeries> kept =
        all.stream().filter(one -> METADATA.matcher(request(one)).find()).toList();
    if (kept.isEmpty()) {
      kept = all.stream().filter(one -> !isOtherRequest(one)).toList();
    }
    if (kept.isEmpty()) {
      throw file.error("holds rates of other requests only; query for request=\"Metadata\"");
    }
    if (kept.size() < all.size()) {
      file.note(
          "left out "
              + (all.size() - kept.size())
              + " of "
              + all.size()
              + " series, whose names do not say Metadata");
    }
    return kept;
  }

  private static String request(RateSeries series) {
    Matcher label = REQUEST_LABEL.matcher(series.name());
    return label.find() ? label.group(1) : series.name();
  }

  private static boolean isOtherRequest(RateSeries series) {
    return REQUEST_LABEL.matcher(series.name()).find()
        || OTHER_REQUEST.matcher(series.name()).find();
  }

  /** A panel often draws the total beside its parts. Summing both would double the rate. */
  private static List<RateSeries> withoutTotal(List<RateSeries> all, InputFile file) {
    for (RateSeries candidate : all) {
      List<RateSeries> others = all.stream().filter(one -> one != candidate).toList();
      boolean plausible = others.size() > 1 || TOTAL.matcher(candidate.name()).find();
      if (plausible && !others.isEmpty() && isSumOf(candidate, others)) {
        file.note("left out a series that is the total of the others");
        return others;
      }
    }
    return all;
  }

  private static boolean isSumOf(RateSeries total, List<RateSeries> parts) {
    return total.values().entrySet().stream()
            .allMatch(
                point -> {
                  double sum =
                      parts.stream()
                          .mapToDouble(part -> part.values().getOrDefault(point.getKey(), 0.0))
                          .sum();
                  return Math.abs(sum - point.getValue()) <= ROUNDING * sum;
                })
        && total.values().values().stream().anyMatch(value -> value > 0)
        && parts.stream()
                .filter(
                    part ->
                        Collections.max(part.values().values())
                            > ROUNDING * Collections.max(total.values().values()))
                .count()
            >= Math.min(2, parts.size());
  }

  /** The refusal of a file that has too many lines, or too many times. */
  static InvalidScenarioException tooLong(InputFile file, String counted) {
    return file.error(
        "has more than the limit of "
            + Limits.OBSERVED_POINTS
            + " "
            + counted
            + "; export only the time around the fault");
  }
}
