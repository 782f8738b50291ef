package metasim.lab.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import metasim.core.result.Metric;
import metasim.reports.ResultJson;
import metasim.studies.result.VariantResult;
import org.jspecify.annotations.Nullable;

/** Times whole commands, and checks that fast-forward changes no metric. */
public final class ScenarioBench {
  private static final String ONCE = " --runs 1 --no-report";
  private static final String WARM_UP = "run controller-crash" + ONCE;
  private static final String LARGE = "run large-fleet" + ONCE;
  private static final String LONG = "run lab/benchmarks/long-and-busy.yaml";
  private static final String GRID =
      "compare broker-crash --set reconnect.backoff.max.ms=1000 --vary reconnect.backoff.ms=50,100,200,500 --vary acks=1,all --no-report --threads ";

  /** One turn of the roll, with its waits cut short. */
  private static final String SHORT_COPY =
      LONG
          + " --set duration=20s --set events.roll.at=3s --set events.roll.downtime=4s --no-report";

  /** A timed command. */
  public enum Row {
    STORM("`run refresh-storm`, 5 seeds and the report", "run refresh-storm", 30),
    FLEET_6400("`large-fleet`, 6,400 producers", LARGE + " --set fleets.producers.count=6400", 60),
    FLEET_64000("`large-fleet`, 64,000 producers", LARGE, 60),
    FLEET_640000(
        "`large-fleet`, 640,000 producers", LARGE + " --set fleets.producers.count=640000", 60),
    LONG_AND_BUSY("`long-and-busy`", LONG + ONCE, 3_600),
    COMPARE_1("`compare`, 180 runs, 1 thread", GRID + 1, 180 * 40),
    COMPARE_2("`compare`, 180 runs, 2 threads", GRID + 2, 180 * 40);

    private final String title;
    private final String arguments;
    private final double simulatedSeconds;

    Row(String title, String arguments, double simulatedSeconds) {
      this.title = title;
      this.arguments = arguments;
      this.simulatedSeconds = simulatedSeconds;
    }
  }

  private final Launcher launcher;
  private final @Nullable Launcher beside;

  /** With {@code besideRoot}, that checkout's launcher is timed too, in turn with this one's. */
  public ScenarioBench(Path root, @Nullable Path besideRoot, Path scratch) {
    launcher = new Launcher(root, scratch);
    beside = besideRoot == null ? null : new Launcher(besideRoot, scratch.resolve("beside"));
  }

  /** Returns a Markdown table of the median of so many repeats. */
  public String speed(Collection<Row> rows, int repeats) throws IOException, InterruptedException {
    // Builds the jars if need be, which is not what is measured.
    launcher.run(WARM_UP);
    StringBuilder table =
        new StringBuilder("| Command | Wall time, s | Times real time | Resident, MB |");
    if (beside == null) {
      table.append("\n|---|--:|--:|--:|\n");
    } else {
      beside.run(WARM_UP);
      table.append(" Beside, s | Beside, MB | Time / beside |\n|---|--:|--:|--:|--:|--:|--:|\n");
    }
    for (Row row : rows) {
      table.append(measure(row, repeats)).append('\n');
    }
    return table.toString();
  }

  /** Returns a Markdown table of every metric, with and without {@code --exact}. */
  public String exactness() throws IOException, InterruptedException {
    VariantResult quick = result(SHORT_COPY);
    VariantResult exact = result(SHORT_COPY + " --exact");
    StringBuilder table =
        new StringBuilder(
            "| Metric | Median | With `--exact` | Its range over seeds | Within the spread |\n|---|--:|--:|--:|---|\n");
    for (Metric metric : Metric.values()) {
      List<Double> values = exact.metric(metric).values();
      double least = Collections.min(values);
      double most = Collections.max(values);
      double median = quick.metric(metric).median();
      boolean agrees = Math.abs(median - exact.metric(metric).median()) <= most - least;
      table.append(
          String.format(
              Locale.ROOT,
              "| `%s` | %,.2f | %,.2f | %,.2f to %,.2f | %s |\n",
              metric.key(),
              median,
              exact.metric(metric).median(),
              least,
              most,
              agrees ? "yes" : "no"));
    }
    return table.toString();
  }

  private VariantResult result(String arguments) throws IOException, InterruptedException {
    launcher.run(arguments);
    return ResultJson.read(launcher.out().resolve("result.json")).base();
  }

  private String measure(Row row, int repeats) throws IOException, InterruptedException {
    List<Launcher.Cost> costs = new ArrayList<>();
    List<Launcher.Cost> besideCosts = new ArrayList<>();
    // Taking turns spreads any change in the machine's load over both.
    for (int repeat = 0; repeat < repeats; repeat++) {
      costs.add(launcher.run(row.arguments));
      if (beside != null) {
        besideCosts.add(beside.run(row.arguments));
      }
    }
    Launcher.Cost cost = median(costs);
    String cells =
        String.format(
            Locale.ROOT,
            "| %s | %.1f | %,.1f | %,.0f |",
            row.title,
            cost.seconds(),
            row.simulatedSeconds / cost.seconds(),
            cost.residentMegabytes());
    if (beside == null) {
      return cells;
    }
    Launcher.Cost other = median(besideCosts);
    return String.format(
        Locale.ROOT,
        "%s %.1f | %,.0f | %.2f |",
        cells,
        other.seconds(),
        other.residentMegabytes(),
        cost.seconds() / other.seconds());
  }

  private static Launcher.Cost median(List<Launcher.Cost> costs) {
    costs.sort(Comparator.comparingDouble(Launcher.Cost::seconds));
    return costs.get(costs.size() / 2);
  }
}
