package metasim.core.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.event.Trigger;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicImage;
import metasim.core.network.Endpoint;
import metasim.core.protocol.MetadataRequest;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.Milestone;
import metasim.core.result.RunResult;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import metasim.core.world.ClusterProbe;
import org.jspecify.annotations.Nullable;

/** Measures one run. */
public final class RunMeter implements ClusterProbe {
  /** Past this many, only scenario events are kept: a flapping cluster must not fill the memory. */
  private static final int MILESTONES_MAX = 5_000;

  private final Scenario scenario;
  private final Ledger ledger;
  private final Trace trace;
  private final Truth truth = new Truth();
  private final List<FleetMeter> fleets;
  private final List<BrokerMeter> brokers;
  private final List<Milestone> milestones = new ArrayList<>();
  private long committedRecords;
  private long lastQueuedUs = Micros.LONG_AGO;
  private Runnable onClusterChange = () -> {};

  public RunMeter(Scenario scenario, Clock clock, @Nullable String tracedClient) {
    this.scenario = scenario;
    ledger = new Ledger(scenario, clock);
    trace = new Trace(tracedClient);
    fleets = scenario.fleets().stream().map(fleet -> new FleetMeter(fleet, ledger, trace)).toList();
    brokers =
        scenario.cluster().brokers().stream()
            .map(id -> new BrokerMeter(ledger.timeline, new Target.Broker(id).label()))
            .toList();
  }

  public FleetMeter fleet(int index) {
    return fleets.get(index);
  }

  public long binUs() {
    return ledger.timeline.binUs();
  }

  /** When a request last had to wait for a handler thread. */
  public long lastQueuedUs() {
    return lastQueuedUs;
  }

  /** Whether the topic names a leader that is dead or has been replaced. */
  public boolean namesWrongLeader(TopicImage topic) {
    return truth.namesWrongLeader(topic);
  }

  /** The same for one partition. */
  public boolean namesWrongLeader(TopicImage topic, int partition) {
    return truth.namesWrongLeader(topic, partition);
  }

  /** The listener runs at each milestone and each committed change, before it is recorded. */
  public void whenClusterChanges(Runnable listener) {
    onClusterChange = listener;
  }

  public void backgroundRequest() {
    ledger.metadataSent(nowUs(), Trigger.BACKGROUND);
  }

  @Override
  public void milestone(Milestone.Kind kind, String subject, String text) {
    onClusterChange.run();
    if (kind == Milestone.Kind.EVENT) {
      ledger.episodes.event(nowUs(), subject, text);
      trace.add(nowUs(), "(event: " + text + ")");
    }
    if (kind == Milestone.Kind.EVENT || milestones.size() < MILESTONES_MAX) {
      milestones.add(new Milestone(Micros.toMillis(nowUs()), kind, subject, text));
    }
  }

  @Override
  public void committed(ClusterImage image, long records) {
    if (image != truth.committed()) {
      onClusterChange.run();
      truth.setCommitted(image);
    }
    committedRecords = records;
    brokers.forEach(broker -> broker.measureLag(nowUs(), records));
  }

  @Override
  public void applied(BrokerInfo broker, long records) {
    truth.setRunning(broker.id(), true);
    brokers.get(broker.index()).applied(nowUs(), records, committedRecords);
  }

  @Override
  public void stopped(BrokerInfo broker) {
    truth.setRunning(broker.id(), false);
    brokers.get(broker.index()).stopped(nowUs());
  }

  @Override
  public void metadataServed(
      BrokerInfo broker, Endpoint client, MetadataRequest request, ClusterImage answer) {
    boolean stale = truth.isStale(request, answer);
    brokers.get(broker.index()).served(nowUs());
    ledger.metadataServed(nowUs(), stale);
    if (client.fleet() != Endpoint.NO_FLEET) {
      fleets.get(client.fleet()).tally.metadataServed(nowUs(), stale);
    }
  }

  @Override
  public void requestQueued(BrokerInfo broker, int queueLength) {
    lastQueuedUs = nowUs();
    brokers.get(broker.index()).queued(nowUs(), queueLength);
  }

  @Override
  public void rebalanced(String group) {
    milestone(Milestone.Kind.REBALANCED, group, group + " rebalanced");
    fleets.stream()
        .filter(fleet -> fleet.name().equals(group))
        .forEach(fleet -> fleet.count(Metric.REBALANCES, nowUs(), 1));
  }

  /** Call once, at the end, after the clients have reported what is still pending. */
  public RunResult finish(long seed) {
    brokers.forEach(broker -> broker.measureLag(nowUs(), committedRecords));
    Map<String, Figures> byFleet = new LinkedHashMap<>();
    for (FleetMeter fleet : fleets) {
      milestones.addAll(fleet.finish());
      byFleet.put(
          fleet.name(), fleet.tally.figures(baselineQps(fleet.tally), fleet.clients().size()));
    }
    milestones.sort(Comparator.comparingDouble(Milestone::timeMs));
    int clients = fleets.stream().mapToInt(fleet -> fleet.clients().size()).sum();
    double baselineQps = baselineQps(ledger.total);
    return new RunResult(
        seed,
        ledger.total.figures(baselineQps, clients),
        byFleet,
        ledger.timeline.binUs() / Micros.MILLISECOND,
        ledger.timeline.series(),
        milestones,
        ledger.episodes.finish(baselineQps, clients),
        worstClient(),
        trace.lines());
  }

  private double baselineQps(Tally tally) {
    return tally.baselineQps(scenario.isDisturbed(), ledger.endUs);
  }

  private String worstClient() {
    return fleets.stream()
        .flatMap(fleet -> fleet.clients().stream())
        .max(
            Comparator.comparingLong(ClientMeter::stalledUs)
                .thenComparingInt(ClientMeter::requests))
        .map(ClientMeter::name)
        .orElse("");
  }

  private long nowUs() {
    return ledger.clock.nowUs();
  }
}
