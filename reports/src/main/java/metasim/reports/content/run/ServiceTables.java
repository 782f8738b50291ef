package metasim.reports.content.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.core.result.Metric;
import metasim.reports.content.common.Format;
import metasim.reports.content.common.Setup;
import metasim.reports.page.Block;
import metasim.reports.page.Block.Folded;
import metasim.reports.page.Block.Paragraph;
import metasim.reports.page.Block.Table;
import metasim.reports.page.Cell;
import metasim.reports.page.Column;
import metasim.reports.page.Text;
import metasim.reports.page.Tone;
import metasim.studies.result.Estimate;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;

/** Which services of {@code base} were harmed, worst first. With one service, there is nothing. */
public final class ServiceTables {
  private static final int ROWS_MAX = 12;

  /** What counts as harm, the gravest first. */
  private static final List<Metric> HARMS =
      List.of(
          Metric.LOST_RECORDS,
          Metric.FAILED_RECORDS,
          Metric.UNRECOVERED_CLIENTS,
          Metric.LONGEST_STALL_S,
          Metric.DUPLICATE_RECORDS);

  /** Shown beside the harms, though they are above 0 in a calm run too. */
  private static final List<Metric> IN_SUMMARY = List.of(Metric.MAX_LAG_RECORDS);

  private static final List<Metric> IN_REPORT =
      List.of(Metric.MAX_LAG_RECORDS, Metric.P99_LATENCY_MS);

  private final VariantResult base;
  private final List<Setup.Fleet> fleets;
  private final List<String> harmed = new ArrayList<>();
  private final List<String> unharmed = new ArrayList<>();

  public ServiceTables(StudyResult result) {
    base = result.base();
    fleets = new Setup(result).fleets();
    base.allServices()
        .keySet()
        .forEach(service -> (isHarmed(service) ? harmed : unharmed).add(service));
    Comparator<String> order = Comparator.comparing(service -> !isHarmed(service));
    for (Metric harm : HARMS) {
      order =
          order
              .thenComparingDouble(service -> -median(service, harm))
              .thenComparing(service -> worst(service, harm) == 0);
    }
    harmed.sort(order);
  }

  /** For a terminal. It is left out where the table of metrics has a column for each service. */
  public List<Block> summary() {
    if (base.allServices().size() < 2
        || MetricTables.fleetColumns(base).equals(List.copyOf(base.allServices().keySet()))) {
      return List.of();
    }
    List<Block> blocks = new ArrayList<>(List.of(Paragraph.of(overview())));
    if (!harmed.isEmpty()) {
      blocks.add(table(worstHit(), shown(IN_SUMMARY), Cell::of));
    }
    if (!others().isEmpty()) {
      blocks.add(
          Paragraph.aside(
              Text.of("`by-service.csv` has the other {}.", others().size() + unharmed.size())));
    }
    return blocks;
  }

  public List<Block> all() {
    if (base.allServices().size() < 2) {
      return List.of();
    }
    List<Metric> metrics = shown(IN_REPORT);
    List<Block> blocks = new ArrayList<>(List.of(Paragraph.of(overview())));
    if (!harmed.isEmpty()) {
      blocks.add(table(worstHit(), metrics, this::withClients));
    }
    if (!others().isEmpty()) {
      blocks.add(
          new Folded(
              Format.count(others().size(), "more harmed service"),
              List.of(table(others(), metrics, this::withClients))));
    }
    if (!unharmed.isEmpty()) {
      blocks.add(
          new Folded(
              Format.count(unharmed.size(), "unharmed service"),
              List.of(table(unharmed, metrics, this::withClients))));
    }
    blocks.add(
        Paragraph.aside(
            Text.of(
                "Each figure is measured over all of a service's clients, so its latency mixes its"
                    + " producers' waits with its consumers' end-to-end delays. ~`by-service.csv`~ has every metric.")));
    return blocks;
  }

  private List<String> worstHit() {
    return harmed.subList(0, Math.min(harmed.size(), ROWS_MAX));
  }

  private List<String> others() {
    return harmed.subList(worstHit().size(), harmed.size());
  }

  /** As in "Of 60 services, 6 had failed records and 58 had a stall." */
  private Text overview() {
    List<Text> counts = new ArrayList<>();
    for (Metric harm : HARMS) {
      long services = harmed.stream().filter(service -> worst(service, harm) > 0).count();
      if (services > 0) {
        String what =
            harm == Metric.LONGEST_STALL_S ? "a stall" : Format.name(harm).toLowerCase(Locale.ROOT);
        counts.add(Text.of("{} had {}", services, what));
      }
    }
    int all = base.allServices().size();
    boolean seeds = base.metric(Metric.PEAK_QPS).values().size() > 1;
    return counts.isEmpty()
        ? Text.of(
            "None of the {} services had a stall, or a lost, failed or duplicate record.", all)
        : Text.of(
            "Of {} services, {}{}.", all, Text.list(counts), seeds ? ", in one seed or more" : "");
  }

  /** A column that would hold only zeros is left out. */
  private List<Metric> shown(List<Metric> more) {
    return Stream.concat(HARMS.stream(), more.stream())
        .filter(
            metric ->
                base.allServices().keySet().stream()
                    .anyMatch(service -> worst(service, metric) > 0))
        .toList();
  }

  private Table table(List<String> services, List<Metric> metrics, Function<String, Cell> heading) {
    List<Column> columns = new ArrayList<>(List.of(Column.words("Service")));
    metrics.forEach(metric -> columns.add(Column.numbers(Format.name(metric))));
    List<List<Cell>> rows = new ArrayList<>();
    for (String service : services) {
      List<Cell> row = new ArrayList<>(List.of(heading.apply(service)));
      metrics.forEach(metric -> row.add(cell(service, metric)));
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  private Cell cell(String service, Metric metric) {
    Cell cell = Cell.of(Format.median(base.serviceMetric(service, metric), Format.unit(metric)));
    double worst = worst(service, metric);
    if (worst == 0) {
      return cell.withTone(Tone.QUIET);
    }
    // A median of 0 would hide harm that only some seeds show.
    return median(service, metric) == 0
        ? cell.withDetail("up to " + Format.number(worst) + Format.unit(metric))
        : cell;
  }

  private Cell withClients(String service) {
    Map<String, Integer> clients = new LinkedHashMap<>();
    for (Setup.Fleet fleet : fleets) {
      if (fleet.service().equals(service)) {
        clients.merge(fleet.client() + " " + fleet.role().label(), fleet.count(), Integer::sum);
      }
    }
    return Cell.of(service)
        .withDetail(
            clients.entrySet().stream()
                .map(kind -> Format.count(kind.getValue(), kind.getKey()))
                .collect(Collectors.joining(", ")));
  }

  private boolean isHarmed(String service) {
    return HARMS.stream().anyMatch(harm -> worst(service, harm) > 0);
  }

  /** 0 for a metric that a stored result lacks. */
  private double median(String service, Metric metric) {
    Estimate estimate = base.serviceMetric(service, metric);
    return estimate.isRecorded() ? estimate.median() : 0;
  }

  /** The highest value of any seed. */
  private double worst(String service, Metric metric) {
    return base.serviceMetric(service, metric).values().stream()
        .mapToDouble(Double::doubleValue)
        .max()
        .orElse(0);
  }
}
