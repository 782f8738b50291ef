package metasim.lab;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import metasim.lab.bench.KernelBench;
import metasim.lab.bench.ScenarioBench;
import metasim.lab.bench.ScenarioBench.Row;
import metasim.lab.recording.LabException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Runs the benchmarks and prints their tables. Run nothing else meanwhile.")
final class BenchCommand extends LabCommand {
  enum Part {
    KERNEL,
    SCENARIOS,
    EXACT,
    HUGE
  }

  @Parameters(
      paramLabel = "PART",
      description =
          "Any of kernel, scenarios, exact and huge. Default: all but huge, which needs 4 GB.")
  private List<Part> parts = new ArrayList<>();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "How often each scenario is timed. Default: 3.")
  private int repeats = 3;

  @Option(
      names = "--rows",
      paramLabel = "ROW",
      split = ",",
      description =
          "Times only these commands: ${COMPLETION-CANDIDATES}. The default PART is then scenarios.")
  private List<Row> rows = new ArrayList<>();

  @Option(
      names = "--beside",
      paramLabel = "DIR",
      description = "Another checkout. Its commands are timed in turn with this one's.")
  private @Nullable Path beside;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (repeats < 1) {
      throw new LabException("--repeats must be at least 1");
    }
    if (beside != null && !Files.isRegularFile(beside.resolve("metasim"))) {
      throw new LabException("--beside needs a checkout, but " + beside + " has no launcher");
    }
    ScenarioBench scenarios =
        new ScenarioBench(
            requireNonNull(home.path().getParent()),
            beside == null ? null : beside.toAbsolutePath(),
            home.path().resolve("target/bench"));
    EnumSet<Row> huge = EnumSet.of(Row.FLEET_640000);
    List<Part> usualParts =
        rows.isEmpty() ? List.of(Part.KERNEL, Part.SCENARIOS, Part.EXACT) : List.of(Part.SCENARIOS);
    for (Part part : parts.isEmpty() ? usualParts : parts) {
      tell("Measuring: " + part.name().toLowerCase(Locale.ROOT) + "...");
      print(
          switch (part) {
            case KERNEL -> KernelBench.run();
            case SCENARIOS ->
                scenarios.speed(rows.isEmpty() ? EnumSet.complementOf(huge) : rows, repeats);
            case EXACT -> scenarios.exactness();
            case HUGE -> scenarios.speed(huge, 1);
          });
    }
    return 0;
  }
}
