package metasim.lab.fuzz;

import metasim.importers.series.RateImporter;
import metasim.scenarios.ObservedSeries;

/** The file of {@code --observed}: a Grafana export or a Prometheus answer. */
public final class SeriesTarget {
  private SeriesTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Trial.run(
        show -> {
          ObservedSeries series =
              RateImporter.read(ScratchFile.holding(Trial.withSecretsOnlyInPasswords(input)));
          show.accept(series.notes());
          if (series.stepMs() <= 0 || !series.points().stream().allMatch(SeriesTarget::isRate)) {
            throw new AssertionError("Not a series of rates: " + series);
          }
        });
  }

  private static boolean isRate(ObservedSeries.Point point) {
    return point.offsetMs() >= 0 && point.qps() >= 0 && Double.isFinite(point.qps());
  }
}
