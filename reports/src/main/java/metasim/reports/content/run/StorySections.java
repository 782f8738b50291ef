package metasim.reports.content.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.core.result.Metric;
import metasim.core.result.Milestone;
import metasim.core.result.TraceLine;
import metasim.reports.chart.Colour;
import metasim.reports.chart.Waterfall;
import metasim.reports.chart.Waterfall.Bar;
import metasim.reports.content.common.Format;
import metasim.reports.content.common.Setup;
import metasim.reports.content.outage.Breakdown;
import metasim.reports.content.outage.Breakdown.Phase;
import metasim.reports.content.outage.Governors;
import metasim.reports.content.outage.Outage;
import metasim.reports.content.outage.Step;
import metasim.reports.page.Block;
import metasim.reports.page.Block.Figure;
import metasim.reports.page.Block.Folded;
import metasim.reports.page.Block.Paragraph;
import metasim.reports.page.Block.Table;
import metasim.reports.page.Cell;
import metasim.reports.page.ChartName;
import metasim.reports.page.Column;
import metasim.reports.page.Text;
import metasim.reports.page.Tone;
import metasim.studies.result.EpisodeFigures;
import metasim.studies.result.Estimate;
import metasim.studies.result.Story;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;

/** What one run, the median one, looked like from inside. */
public final class StorySections {
  private static final int BROKER_BARS_MAX = 10;
  private static final int FLEET_BARS_MAX = 8;
  private static final int TRACE_OPEN = 14;
  private static final int MILESTONES_MAX = 300;
  private static final List<Metric> BY_EPISODE =
      List.of(
          Metric.PEAK_QPS,
          Metric.RECOVERY_S,
          Metric.STALLED_CLIENT_S,
          Metric.MAX_LATENCY_MS,
          Metric.ROUTING_ERRORS,
          Metric.FAILED_RECORDS);

  private StorySections() {}

  public static List<Block> breakdown(StudyResult result) {
    Story story = result.base().story();
    Optional<Breakdown> found = Breakdown.of(result.base());
    if (story == null || found.isEmpty()) {
      return List.of();
    }
    Breakdown breakdown = found.get();
    Text caption =
        Text.of(
            "After \"{}\" at {}{}, with seed {}{}.",
            breakdown.cause(),
            Format.duration(breakdown.startMs()),
            Outage.of(result.base()).size() > 1 ? ", the longest of the stalls" : "",
            story.seed(),
            result.seeds().size() > 1 ? ", whose recovery is the median" : "");
    List<Bar> bars = bars(breakdown);
    String alternative =
        bars.stream()
            .map(bar -> bar.label() + ": " + Format.range(bar.start(), bar.end()) + " s.")
            .collect(Collectors.joining(" ", "Waterfall. ", ""));
    Waterfall waterfall =
        new Waterfall(
            breakdown.hasStall() ? "From the fault to recovery" : "The cluster's reaction",
            "Time since the event (s)",
            bars);
    return List.of(
        new Figure(ChartName.WATERFALL, waterfall, caption, alternative, Text.EMPTY),
        phases(breakdown, new Governors(new Setup(result), breakdown)),
        milestones(story));
  }

  private static List<Bar> bars(Breakdown breakdown) {
    List<Bar> bars = new ArrayList<>();
    for (Phase phase : breakdown.phases()) {
      if (phase.step() == Step.APPLY) {
        bars.addAll(brokerBars(breakdown, phase.startMs()));
      } else {
        bars.add(
            bar(breakdown, phase.step().title(), phase.startMs(), phase.endMs(), phase.step()));
      }
    }
    List<Milestone> recovered = breakdown.recovered();
    for (Milestone fleet :
        recovered.subList(Math.max(0, recovered.size() - FLEET_BARS_MAX), recovered.size())) {
      if (!breakdown.stranded().contains(fleet.subject())) {
        double lengthMs = fleet.timeMs() - breakdown.startMs();
        bars.add(fleetBar(fleet.subject() + " recovered", lengthMs, Format.duration(lengthMs)));
      }
    }
    for (String fleet : breakdown.stranded().stream().limit(FLEET_BARS_MAX).toList()) {
      bars.add(fleetBar(fleet, breakdown.lengthMs(), "not recovered"));
    }
    return bars;
  }

  private static Bar fleetBar(String label, double lengthMs, String note) {
    return new Bar(label, 0, lengthMs / 1000, Colour.GREY, note);
  }

  /** Of many brokers, the slowest get a bar each and the others share one. */
  private static List<Bar> brokerBars(Breakdown breakdown, double committedMs) {
    List<Milestone> applied = breakdown.applied();
    int shared = applied.size() > BROKER_BARS_MAX ? applied.size() - BROKER_BARS_MAX / 2 : 0;
    List<Bar> bars = new ArrayList<>();
    if (shared > 0) {
      String label = shared + " quicker brokers applying";
      bars.add(bar(breakdown, label, committedMs, applied.get(shared - 1).timeMs(), Step.APPLY));
    }
    for (Milestone broker : applied.subList(shared, applied.size())) {
      String label = broker.subject() + " applying";
      bars.add(bar(breakdown, label, committedMs, broker.timeMs(), Step.APPLY));
    }
    return bars;
  }

  private static Bar bar(Breakdown breakdown, String label, double fromMs, double toMs, Step step) {
    return new Bar(
        label,
        (fromMs - breakdown.startMs()) / 1000,
        (toMs - breakdown.startMs()) / 1000,
        step.colour(),
        Format.duration(toMs - fromMs));
  }

  private static Table phases(Breakdown breakdown, Governors governors) {
    List<List<Cell>> rows = new ArrayList<>();
    for (Phase phase : breakdown.phases()) {
      long percent = Math.round(100 * phase.lengthMs() / breakdown.lengthMs());
      rows.add(
          List.of(
              Cell.of(phase.step().title()),
              Cell.of(breakdown.length(phase)),
              Cell.of(percent == 0 ? "<1%" : percent + "%"),
              Cell.of(governors.of(phase))));
    }
    return new Table(
        List.of(
            Column.words("Step"),
            Column.numbers("Took"),
            Column.numbers("Share"),
            Column.words("Governed by")),
        rows);
  }

  private static Folded milestones(Story story) {
    List<Milestone> all = story.milestones();
    String summary =
        all.size() > MILESTONES_MAX
            ? "The run's first " + MILESTONES_MAX + " milestones"
            : "Every milestone of the run";
    return new Folded(
        summary,
        List.of(
            timed(
                all.stream().limit(MILESTONES_MAX).map(m -> new TraceLine(m.timeMs(), m.text())))));
  }

  /** Only where events lie apart. */
  public static List<Block> episodes(VariantResult variant) {
    Story story = variant.story();
    if (story == null || story.episodes().size() < 2) {
      return List.of();
    }
    List<Column> columns = new ArrayList<>(List.of(Column.numbers("At"), Column.words("Events")));
    BY_EPISODE.forEach(
        metric ->
            columns.add(
                Column.numbers(
                    metric == Metric.RECOVERY_S ? "Last stall ends after" : Format.name(metric))));

    List<List<Cell>> rows = new ArrayList<>();
    for (EpisodeFigures episode : story.episodes()) {
      List<Cell> row = new ArrayList<>();
      row.add(Cell.of(Format.duration(episode.startMs())));
      row.add(Cell.of(episode.label()));
      for (Metric metric : BY_EPISODE) {
        boolean censored =
            metric.isCensorable() && Outage.outlasts(episode, requireNonNull(variant.timeline()));
        double value = episode.metrics().getOrDefault(metric.key(), Double.NaN);
        row.add(
            Cell.of(
                Format.median(
                    new Estimate(value, List.of(), null, censored), Format.unit(metric))));
      }
      rows.add(row);
    }
    Text note =
        Text.of(
            "Events that lie apart, with seed {}. The end of the last stall is counted from an episode's first event, so it includes any calm before the stall.",
            story.seed());
    return List.of(Paragraph.aside(note), new Table(columns, rows));
  }

  public static List<Block> trace(VariantResult variant) {
    Story story = variant.story();
    if (story == null || story.trace().isEmpty()) {
      return List.of();
    }
    Text introduction =
        Text.of(
            "With seed {}, `{}` {}. This is what it believed, what it sent and why.",
            story.seed(),
            story.worstClient(),
            variant.metric(Metric.RECOVERY_S).median() > 0
                ? "was stalled the longest"
                : "refreshed the most");
    List<Block> blocks =
        new ArrayList<>(
            List.of(Paragraph.of(introduction), timed(story.trace().stream().limit(TRACE_OPEN))));
    if (story.trace().size() > TRACE_OPEN) {
      blocks.add(
          new Folded(
              "The rest of its story", List.of(timed(story.trace().stream().skip(TRACE_OPEN)))));
    }
    if (story.traceLinesOmitted() > 0) {
      blocks.add(
          Paragraph.aside(
              Text.of(
                  "{} left out. For all, give the same scenario to `metasim trace` with `--seed {}"
                      + " --client {}`.",
                  Format.count(story.traceLinesOmitted(), "line"),
                  story.seed(),
                  story.worstClient())));
    }
    return blocks;
  }

  private static Table timed(Stream<TraceLine> lines) {
    return new Table(
        List.of(Column.numbers("Time"), Column.words("What happened")),
        lines
            .map(
                line ->
                    List.of(
                        Cell.of(Format.clock(line.timeMs())).withTone(Tone.QUIET),
                        Cell.of(line.text())))
            .toList());
  }
}
