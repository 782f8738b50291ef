package metasim.studies.drill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import metasim.core.kernel.Micros;
import metasim.core.model.Thresholds;
import metasim.core.model.WaitReason;
import metasim.core.result.DownTopic;
import metasim.core.result.Explanation;
import metasim.core.result.Figures;
import metasim.core.result.FleetHarm;
import metasim.core.result.Metric;
import metasim.core.result.Step;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Role;
import metasim.scenarios.MetricPath;
import metasim.scenarios.Slo;
import metasim.studies.runs.Conditions;
import metasim.studies.runs.RunDigest;

/** Picks, from what one run recorded, the causes that bear on a broken condition. */
record Blame(Scenario scenario, RunDigest run) {
  /**
   * An outage that makes up this share of a stall is its cause, since a quicker failover would not
   * have ended it.
   */
  private static final double OUTAGE_SHARE = 0.25;

  /** A consumer's own wait, or that for its producers, is a cause with this share of the other. */
  private static final double NOTABLE_SHARE = 0.2;

  /** The main one first. There is one at least. */
  List<Cause> of(Slo slo) {
    MetricPath path = slo.condition().subject();
    List<FleetSpec> fleets =
        slo.measuredOver(scenario.fleets()).stream()
            .sorted(
                Comparator.comparingDouble(
                        (FleetSpec fleet) -> Conditions.value(figures(fleet), path))
                    .reversed())
            .toList();
    List<FleetSpec> breaking =
        fleets.stream()
            .filter(fleet -> !Conditions.holds(slo.condition(), figures(fleet)))
            .toList();
    return (breaking.isEmpty() ? fleets.subList(0, 1) : breaking)
        .stream().flatMap(fleet -> of(fleet, path).stream()).toList();
  }

  private List<Cause> of(FleetSpec fleet, MetricPath path) {
    Metric metric = path.metric();
    if (metric == null) {
      Map<String, Long> errors = new TreeMap<>(figures(fleet).errors());
      errors.keySet().retainAll(Set.of(requireNonNull(path.errorCode())));
      return List.of(new Cause.Load(fleet, errors, WaitReason.RETRY_BACKOFF));
    }
    List<Cause> causes =
        switch (metric) {
          case FAILED_RECORDS -> failures(fleet);
          case UNRECOVERED_CLIENTS -> stuck(fleet);
          // A stall that has ended delays records, and takes none away.
          case RECORDS ->
              figures(fleet).get(Metric.UNRECOVERED_CLIENTS) > 0 ? stuck(fleet) : failures(fleet);
          case LOST_RECORDS ->
              run.explanation().lost().stream()
                  .filter(lost -> lost.fleet().equals(fleet.name()))
                  .<Cause>map(lost -> new Cause.Lost(fleet, lost))
                  .toList();
          case DUPLICATE_RECORDS -> List.of(new Cause.Duplicated(fleet));
          case REBALANCES -> List.of(new Cause.Rebalanced(fleet));
          case CONNECTION_ATTEMPTS -> load(fleet, WaitReason.RECONNECT_BACKOFF);
          case BASELINE_QPS -> load(fleet, WaitReason.OLD_LEADER);
          case PEAK_QPS,
              PEAK_SERVED_QPS,
              METADATA_REQUESTS,
              STALE_RESPONSES,
              STORM_S,
              ROUTING_ERRORS ->
              load(fleet, WaitReason.REFRESH);
          case MAX_LATENCY_MS, P99_LATENCY_MS, P999_LATENCY_MS ->
              latency(fleet, figures(fleet).get(metric));
          // The lag has peaked by the time that the backlog is worked off.
          case MAX_LAG_RECORDS -> lag(fleet);
          case LONGEST_STALL_S,
              RECOVERY_S,
              STALLED_CLIENT_S,
              DELAYED_RECORDS,
              UNREAD_PARTITION_S,
              LONGEST_UNREAD_S ->
              stall(fleet);
          default -> List.of();
        };
    return causes.isEmpty() ? List.of(new Cause.Unexplained(fleet, metric)) : causes;
  }

  private List<Cause> stuck(FleetSpec fleet) {
    List<Cause> failures = failures(fleet);
    return failures.isEmpty() ? stall(fleet) : failures;
  }

  private List<Cause> load(FleetSpec fleet, WaitReason pace) {
    return List.of(new Cause.Load(fleet, figures(fleet).errors(), pace));
  }

  private List<Cause> failures(FleetSpec fleet) {
    List<Explanation.Failed> failed =
        run.explanation().failed().stream()
            .filter(own -> own.fleet().equals(fleet.name()))
            .sorted(Comparator.comparingLong(Explanation.Failed::records).reversed())
            .toList();
    long inOutage = harm(fleet).failedInOutage();
    long others = failed.stream().mapToLong(Explanation.Failed::records).sum() - inOutage;
    List<Cause.Outage> outages =
        run.explanation().down().stream()
            .filter(topic -> inOutage > 0 && topic.fleets().contains(fleet.name()))
            .map(topic -> new Cause.Outage(fleet, topic, failed))
            .toList();
    List<Cause> causes = new ArrayList<>();
    if (others > 0 || outages.isEmpty()) {
      failed.forEach(own -> causes.add(new Cause.GaveUp(fleet, own)));
    }
    causes.addAll(inOutage >= others ? 0 : causes.size(), outages);
    return causes;
  }

  private List<Cause> lag(FleetSpec fleet) {
    List<Cause> causes = stall(fleet, step -> step.reason() != WaitReason.BACKLOG);
    return causes.isEmpty() ? stall(fleet) : causes;
  }

  private List<Cause> latency(FleetSpec fleet, double latencyMs) {
    boolean lingers =
        Knobs.governing(fleet, WaitReason.BATCHING).stream()
            .anyMatch(linger -> (double) fleet.config().get(linger) >= latencyMs / 4);
    return latencyMs > Micros.toMillis(scenario.model().micros(Thresholds.STALL))
        ? stall(fleet)
        : List.of(new Cause.Unstalled(fleet, lingers));
  }

  private List<Cause> stall(FleetSpec fleet) {
    List<Cause> causes = stall(fleet, step -> true);
    return causes.isEmpty() ? List.of(new Cause.Unstalled(fleet, false)) : causes;
  }

  /** Empty if no such step is part of its longest stall. */
  private List<Cause> stall(FleetSpec fleet, Predicate<Step> counts) {
    FleetHarm whole = harm(fleet);
    FleetHarm harm =
        new FleetHarm(
            whole.client(), whole.steps().stream().filter(counts).toList(), whole.failedInOutage());
    if (harm.steps().isEmpty()) {
      return List.of();
    }
    Cause.Stalled stalled = Cause.Stalled.of(fleet, harm);
    List<DownTopic> down =
        run.explanation().down().stream()
            .filter(topic -> fleet.topics().contains(topic.topic()))
            .toList();
    double outageMs =
        harm.steps().stream()
            .filter(step -> step.reason().isOutage() || step.reason() == WaitReason.LATE_PRODUCER)
            .filter(step -> down.stream().anyMatch(topic -> topic.topic().equals(topicOf(step))))
            .mapToDouble(Step::lengthMs)
            .sum();
    // A stall is put down to one partition at a time, though several topics may be down at once.
    List<Cause> outages =
        down.stream()
            .filter(topic -> topic.longestMs() >= OUTAGE_SHARE * stalled.lengthMs())
            .<Cause>map(topic -> new Cause.Outage(fleet, topic, List.of()))
            .toList();
    return outageMs >= OUTAGE_SHARE * stalled.lengthMs() && !outages.isEmpty()
        ? outages
        : ownAndUpstream(stalled);
  }

  /**
   * A consumer's own timers run while it waits for late records, so quicker producers alone do not
   * end a stall that has both.
   */
  private List<Cause> ownAndUpstream(Cause.Stalled stalled) {
    Cause.Stalled late = stalled.only(step -> step.reason() == WaitReason.LATE_PRODUCER);
    // The failover held the producers up too, and their cause tells of it.
    Cause.Stalled own =
        stalled.only(
            step ->
                step.reason() != WaitReason.LATE_PRODUCER
                    && !(stalled.isForLateRecords() && Remedies.isBeyondClients(step.reason())));
    return Stream.of(own, late)
        .filter(part -> !part.harm().steps().isEmpty())
        .filter(
            part ->
                part.parts().get(0).lengthMs() >= NOTABLE_SHARE * stalled.parts().get(0).lengthMs())
        .sorted(Comparator.comparingDouble(Cause.Stalled::lengthMs).reversed())
        .map(part -> part.equals(late) ? upstream(late).orElse(late) : own)
        .toList();
  }

  /** Follows a wait for records to the producer of their topic that stalled longest meanwhile. */
  private Optional<Cause> upstream(Cause.Stalled late) {
    Step main = Collections.max(late.harm().steps(), Comparator.comparingDouble(Step::lengthMs));
    String topic = topicOf(main);
    return scenario.fleets().stream()
        .filter(fleet -> fleet.profile().role() == Role.PRODUCER && fleet.topics().contains(topic))
        .map(fleet -> Cause.Stalled.of(fleet, harm(fleet)))
        .filter(
            origin ->
                origin.harm().steps().stream()
                    .anyMatch(
                        step -> step.startMs() < main.endMs() && main.startMs() < step.endMs()))
        .filter(origin -> !origin.parts().get(0).reason().isOutage())
        .max(Comparator.comparingDouble(Cause.Stalled::lengthMs))
        .map(origin -> new Cause.Upstream(late, topic, origin));
  }

  static String topicOf(Step step) {
    return step.partition().replaceFirst("--?\\d+$", "");
  }

  /**
   * A stall counts from where the measurement starts, though its first record may have been due
   * earlier.
   */
  private FleetHarm harm(FleetSpec fleet) {
    FleetHarm harm = requireNonNull(run.harm().get(fleet.name()), fleet.name());
    double fromMs = (double) scenario.measureFrom().toMillis();
    List<Step> measured =
        harm.steps().stream()
            .filter(step -> step.endMs() > fromMs)
            .map(
                step ->
                    new Step(
                        Math.max(fromMs, step.startMs()),
                        step.endMs(),
                        step.reason(),
                        step.partition(),
                        step.broker(),
                        step.settings()))
            .toList();
    return new FleetHarm(harm.client(), measured, harm.failedInOutage());
  }

  private Figures figures(FleetSpec fleet) {
    return requireNonNull(run.fleets().get(fleet.name()), fleet.name());
  }
}
