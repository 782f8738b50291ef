package metasim.core.metrics;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.core.event.GroupProbe;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.incident.GoverningSettings;
import metasim.core.incident.GroupHistory;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.RecordBatch;
import metasim.core.result.Explanation;
import metasim.core.result.Metric;
import metasim.core.result.SeriesKind;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/**
 * The figures and series of one fleet. All that it counts goes into its service's and the totals
 * too.
 */
public final class FleetMeter {
  final Ledger ledger;
  final Tallies tallies;
  final FleetSpec spec;
  final LookupStorms lookupStorms = new LookupStorms();
  @Nullable LatencySample sample;
  long failedInOutage;
  int samplers;
  long skippedRecords;

  private final String name;
  private final Trace trace;
  private final Timeline.Track requests;
  private final Timeline.Track connections;
  private final Timeline.Track records;
  private final Timeline.Track stalledClients;
  private final LatencySeries latencies;
  private final BlindWrites blindWrites;
  private final List<ClientMeter> clients = new ArrayList<>();
  private final List<ErrorCount> errors = new ArrayList<>();
  private final Map<RecordFailure, Long> failures = new EnumMap<>(RecordFailure.class);

  private @Nullable GroupMeter group;

  /** A storm brings errors by the million, but of few kinds. */
  private final class ErrorCount {
    final Api api;
    final String name;
    final String label;
    final Timeline.Track track;
    long measured;

    ErrorCount(Api api, String name) {
      this.api = api;
      this.name = name;
      label = api.label() + ":" + name;
      track = ledger.timeline.rate(SeriesKind.ERRORS_PER_S, label);
    }

    void add(long nowUs) {
      track.add(nowUs, 1);
      measured += nowUs >= tallies.whole.fromUs() ? 1 : 0;
    }
  }

  FleetMeter(FleetSpec spec, Tallies tallies, Ledger ledger, Trace trace) {
    this.spec = spec;
    this.name = spec.name();

    this.ledger = ledger;
    this.trace = trace;
    this.tallies = tallies;
    requests = ledger.timeline.rate(SeriesKind.METADATA_QPS_BY_FLEET, name);
    connections = ledger.timeline.rate(SeriesKind.CONNECTIONS_PER_S, name);
    records = ledger.timeline.rate(SeriesKind.RECORDS_PER_S, name);
    stalledClients = ledger.timeline.rate(SeriesKind.STALLED_CLIENTS, name);
    blindWrites = new BlindWrites(this, ledger);
    latencies = new LatencySeries(ledger.timeline, name);
  }

  /** One for each client name. A client that restarts keeps its probe. */
  public ClientMeter newClient(String clientName) {
    ClientMeter probe = new ClientMeter(clientName, this, trace.follows(clientName) ? trace : null);
    if (ledger.observer != null) {
      probe.observer = ledger.observer.observe(name, clients.size());
    }
    clients.add(probe);
    return probe;
  }

  /** For a fleet that is a consumer group: call it once, before making any client. */
  public GroupProbe newGroup(TopicPartition offsetsPartition) {
    group = new GroupMeter(this, new GroupHistory(offsetsPartition));
    return group;
  }

  /** Where the latencies of its sampling clients go. */
  public void setSample(LatencySample shared) {
    sample = shared;
  }

  /** For a group, the records that it could have and has not processed. */
  public long lagRecords() {
    return group == null ? 0 : group.lagRecords();
  }

  /** Whether the latencies of the client at this index go into the sample. */
  public void setSampling(int client, boolean on) {
    samplers += on ? 1 : -1;
    clients.get(client).setSampling(on);
  }

  /** Counts records that were not simulated as delivered, with the latencies of the sample. */
  public void skipped(long count) {
    if (count > 0) {
      long nowUs = ledger.clock.nowUs();
      delivered(nowUs, count);
      skippedRecords += nowUs >= tallies.whole.fromUs() ? count : 0;
      latencies.add(nowUs, requireNonNull(sample));
      tallies.current().noteLatency(sample.slowestUs());
      ledger.total.current().noteLatency(sample.slowestUs());
    }
  }

  /** Records that count as {@link #skipped} have been put into a log, which may yet lose them. */
  public void logged(RecordBatch batch) {
    acknowledged(batch, ledger.clock.nowUs());
  }

  String name() {
    return name;
  }

  List<ClientMeter> clients() {
    return clients;
  }

  void count(Metric metric, long nowUs, long amount) {
    tallies.count(metric, nowUs, amount);
  }

  /** For what is learnt only after its incident. */
  void count(Metric metric, int incident, long timeUs, long amount) {
    tallies.count(metric, incident, timeUs, amount);
  }

  void acknowledged(RecordBatch batch, long nowUs) {
    batch.fate().acknowledge();
    ledger.acknowledgements.accept(name, batch);
    if (batch.fate().latestCopy() == null) {
      blindWrites.add(batch, nowUs);
    }
  }

  void raise(Metric metric, long nowUs, long level) {
    tallies.raise(metric, nowUs, level);
  }

  @Nullable GroupHistory groupHistory() {
    return group == null ? null : group.history;
  }

  void metadataSent(long nowUs, Trigger trigger) {
    requests.add(nowUs, 1);
    tallies.metadataSent(nowUs, trigger);
    ledger.metadataSent(nowUs, trigger);
  }

  void failed(long nowUs, long count, RecordFailure reason) {
    count(Metric.FAILED_RECORDS, nowUs, count);
    ledger.timeline.rate(SeriesKind.FAILED_PER_S, name).add(nowUs, (double) count);
    if (nowUs >= tallies.whole.fromUs()) {
      failures.merge(reason, count, Long::sum);
    }
  }

  Stream<Explanation.Failed> failures() {
    return failures.entrySet().stream()
        .map(
            entry ->
                new Explanation.Failed(
                    name,
                    entry.getValue(),
                    entry.getKey(),
                    GoverningSettings.of(entry.getKey(), spec)));
  }

  void connectionAttempt(long nowUs) {
    connections.add(nowUs, 1);
    count(Metric.CONNECTION_ATTEMPTS, nowUs, 1);
  }

  void error(long nowUs, Api api, String name) {
    for (ErrorCount count : errors) {
      if (count.api == api && count.name.equals(name)) {
        count.add(nowUs);
        return;
      }
    }
    errors.add(new ErrorCount(api, name));
    error(nowUs, api, name);
  }

  void delivered(long nowUs, long count) {
    records.add(nowUs, (double) count);
    count(Metric.RECORDS, nowUs, count);
  }

  /** Records have been delivered, have failed or are still waiting at the end, after this long. */
  void waited(long nowUs, long latencyUs, long count) {
    latencies.add(nowUs, latencyUs, count);
    tallies.whole.latency(nowUs, latencyUs, count);
    tallies.current().noteLatency(latencyUs);
    ledger.total.current().noteLatency(latencyUs);
    if (latencyUs > ledger.stallUs) {
      count(Metric.DELAYED_RECORDS, nowUs, count);
    }
  }

  /** Adds up the errors, the latencies and the stalls. */
  void finish() {
    latencies.flush();
    if (skippedRecords > 0) {
      requireNonNull(sample).shareOut(skippedRecords, tallies.whole, ledger.endUs);
    }
    if (group != null) {
      group.finish();
      if (skippedRecords > 0) {
        tallies.raiseWhole(
            Metric.MAX_LAG_RECORDS, ledger.endUs, group.healthyPeaks.highestAmong(skippedRecords));
      }
    }
    blindWrites.review(ledger.endUs);
    tallies.addUp(
        errors.stream().collect(Collectors.toMap(count -> count.label, count -> count.measured)));
    for (ClientMeter client : clients) {
      List<Span> spans = client.finish();
      int incident = ledger.incidents.latest();
      for (Span span : spans) {
        incident = ledger.incidents.of(span.waits());
        stalledClients.addOver(span.fromUs(), span.toUs(), 1);
        tallies.stalled(incident, client, span);
      }
      if (client.isWaiting() || client.isFailing()) {
        tallies.unrecovered(incident, ledger.endUs);
      }
      if (!spans.isEmpty()) {
        ledger.waits.add(spec, spans.stream().map(Span::waits).toList());
      }
    }
  }
}
