package metasim.cli;

import java.nio.file.Path;
import java.time.Duration;
import metasim.importers.series.RateImporter;
import metasim.scenarios.ObservedSeries;
import metasim.studies.oncall.Observation;
import metasim.studies.plan.InvalidStudyException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A dashboard's export to hold the simulation against. */
final class ObservedOptions {
  @Option(
      names = "--observed",
      paramLabel = "FILE",
      description =
          "MetadataRequests/s as a Grafana CSV export or a Prometheus query_range answer.")
  private @Nullable Path file;

  @Option(
      names = "--window",
      paramLabel = "TIME",
      description = "The rate() window behind that file. Default: 1m.")
  private @Nullable Duration window;

  @Option(
      names = "--fault-at",
      paramLabel = "TIME",
      description =
          "The time from the file's first point to the fault, such as 50s. Default: what fits best.")
  private @Nullable Duration faultAt;

  @Nullable Observation read(Terminal terminal) {
    if (file == null) {
      if (window != null || faultAt != null) {
        throw new InvalidStudyException(
            "--window and --fault-at describe a file. Name it with --observed.");
      }
      return null;
    }

    if (window != null && window.toMillis() < 1) {
      throw new InvalidStudyException("--window must be at least 1ms.");
    }
    ObservedSeries series = RateImporter.read(file);
    terminal.warn(series.notes());
    return new Observation(series, window, faultAt);
  }
}
