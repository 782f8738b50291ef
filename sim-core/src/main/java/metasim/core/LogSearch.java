package metasim.core;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.model.Thresholds;
import metasim.core.protocol.Fate;
import metasim.core.protocol.RecordBatch;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Role;

/**
 * Checks the counts of lost and duplicate records the slow way: it keeps every batch that was
 * acknowledged, and at the end looks for each in the logs.
 */
final class LogSearch {
  private record Acknowledged(String fleet, int records, long timeUs) {}

  private final Scenario scenario;
  private final Clock clock;
  private final Supplier<List<List<RecordBatch>>> logs;

  /** A batch keeps its {@link Fate} when it is numbered anew, so that serves as its name. */
  private final Map<Fate, Acknowledged> acknowledged = new LinkedHashMap<>();

  LogSearch(Scenario scenario, Clock clock, Supplier<List<List<RecordBatch>>> logs) {
    this.scenario = scenario;
    this.clock = clock;
    this.logs = logs;
  }

  void onAcknowledged(String fleet, RecordBatch batch) {
    if (acknowledged.put(batch.fate(), new Acknowledged(fleet, batch.size(), clock.nowUs()))
        != null) {
      throw new IllegalStateException(
          "a batch for " + batch.partition() + " was acknowledged twice");
    }
  }

  void check(RunResult result) {
    Set<Fate> found = new HashSet<>();
    Set<Fate> repeated = new HashSet<>();
    long duplicates = 0;
    for (List<RecordBatch> log : logs.get()) {
      Set<Fate> inLog = new HashSet<>();
      for (RecordBatch batch : log) {
        duplicates += !inLog.add(batch.fate()) && repeated.add(batch.fate()) ? batch.size() : 0;
      }
      found.addAll(inLog);
    }
    double countedDuplicates = 0;
    for (FleetSpec fleet : scenario.fleets()) {
      Figures figures = requireNonNull(result.fleets().get(fleet.name()));
      compare(
          "lost records of " + fleet.name(), figures.get(Metric.LOST_RECORDS), lost(fleet, found));
      countedDuplicates +=
          fleet.profile().role() == Role.PRODUCER ? figures.get(Metric.DUPLICATE_RECORDS) : 0;
    }
    compare("duplicate records", countedDuplicates, duplicates);
  }

  private long lost(FleetSpec fleet, Set<Fate> found) {
    long recentUs = Micros.of(scenario.duration()) - scenario.model().micros(Thresholds.STALL);
    long lost = 0;
    for (Map.Entry<Fate, Acknowledged> entry : acknowledged.entrySet()) {
      Acknowledged batch = entry.getValue();
      boolean onItsWay = batch.timeUs() >= recentUs && entry.getKey().latestCopy() == null;
      if (batch.fleet().equals(fleet.name()) && !found.contains(entry.getKey()) && !onItsWay) {
        lost += batch.records();
      }
    }
    return lost;
  }

  /** The metrics leave out what happened before {@code measure-from}, and the search does not. */
  private void compare(String what, double counted, long searched) {
    long metric = Math.round(counted);
    if (scenario.measureFrom().isZero() ? metric != searched : metric > searched) {
      throw new IllegalStateException(
          what + ": " + metric + " were counted, and " + searched + " found");
    }
  }
}
