package metasim.core.metrics;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientObserver;
import metasim.core.event.ClientProbe;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.event.WaitScope;
import metasim.core.incident.Cause;
import metasim.core.incident.ClientHistory;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.WaitReason;
import metasim.core.protocol.Api;
import metasim.core.protocol.ClientFailure;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.Request;
import metasim.core.result.Metric;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Role;
import org.jspecify.annotations.Nullable;

/** Measures one client. */
public final class ClientMeter implements ClientProbe {
  /** The window of the on-call rule on errors at one instance. */
  private static final long ERROR_WINDOW_US = 30 * Micros.SECOND;

  /** In a larger batch, such as an old backlog, neighbouring records share one latency. */
  private static final int WAITS_PER_BATCH = 1_000;

  private static final Set<Api> ATTEMPTS =
      EnumSet.of(Api.PRODUCE, Api.FETCH, Api.LIST_OFFSETS, Api.OFFSET_FOR_LEADER_EPOCH);

  private final String name;
  private final FleetMeter fleet;
  private final Ledger ledger;
  private final ClientHistory history;
  private final @Nullable Trace trace;
  @Nullable ClientObserver observer;
  private @Nullable Stalls stalls;
  private @Nullable SlidingWindow recentErrors;
  private long stalledUs;
  private int requests;
  private boolean closed;
  private boolean dying;
  private long samplingSinceUs = Micros.NEVER;
  private long outstandingRecords;
  private long stuckSinceUs;

  ClientMeter(String name, FleetMeter fleet, @Nullable Trace trace) {
    this.name = name;
    this.fleet = fleet;
    this.ledger = fleet.ledger;
    this.history = new ClientHistory(ledger.cluster, fleet.spec, fleet.groupHistory());
    this.trace = trace;
  }

  @Override
  public void metadataRequest(Trigger trigger) {
    requests++;
    fleet.metadataSent(nowUs(), trigger);
  }

  @Override
  public void recordDue() {
    stuckSinceUs = outstandingRecords++ == 0 ? nowUs() : stuckSinceUs;
    closed = false;
  }

  @Override
  public long outstandingRecords() {
    return outstandingRecords;
  }

  @Override
  public long stuckUs() {
    return outstandingRecords == 0 ? 0 : nowUs() - stuckSinceUs;
  }

  @Override
  public void connectionAttempt() {
    fleet.connectionAttempt(nowUs());
  }

  @Override
  public void error(Api api, ErrorCode error) {
    error(api, error.name());
  }

  @Override
  public void error(ClientFailure failure) {
    error(failure.api(), failure.name());
  }

  private void error(Api api, String name) {
    fleet.error(nowUs(), api, name);
    if (ATTEMPTS.contains(api)) {
      history.failedAttempt(nowUs());
      stuckSinceUs = nowUs();
    }
    if (recentErrors == null) {
      recentErrors = new SlidingWindow(ERROR_WINDOW_US);
    }
    ledger.worstClientErrors.raise(nowUs(), recentErrors.add(nowUs()));
  }

  @Override
  public void delivered(RecordBatch batch) {
    if (fleet.spec.profile().role() == Role.PRODUCER) {
      fleet.acknowledged(batch, nowUs());
    }
    processed(batch, nowUs(), nowUs());
  }

  @Override
  public void processed(RecordBatch batch, long firstUs, long lastUs) {
    fleet.delivered(nowUs(), batch.size());
    recordWaits(batch, firstUs, lastUs);
    if (lastUs - batch.dueUs(0) > ledger.stallUs) {
      stalls().waited(batch, lastUs);
      if (isTraced()) {
        emit(
            new ClientEvent.RecordsDelayed(
                batch.partition(), batch.size(), lastUs - batch.dueUs(0)));
      }
    }
    if (stalls != null) {
      stalls.succeeded(batch.partition());
    }
  }

  @Override
  public void failed(RecordBatch batch, RecordFailure failure) {
    fleet.failed(nowUs(), batch.size(), failure);
    recordWaits(batch);
    fleet.failedInOutage += stalls().failed(batch, nowUs()) ? batch.size() : 0;
    if (isTraced()) {
      emit(new ClientEvent.RecordsFailed(batch.partition(), batch.size(), failure));
    }
  }

  @Override
  public void aborted(long records, RecordFailure failure) {
    fleet.failed(nowUs(), records, failure);
    emit(new ClientEvent.RecordsAborted(records, failure));
  }

  @Override
  public void transactsThrough(TopicPartition statePartition) {
    history.transactsThrough(statePartition);
  }

  @Override
  public void lookedUpInVain(int brokerId, long fromUs, long lookups) {
    if (fleet.lookupStorms.add(name, brokerId, nowUs() - fromUs, lookups)) {
      emit(new ClientEvent.LookupsRepeated(brokerId, lookups, nowUs() - fromUs));
    }
  }

  @Override
  public void pending(RecordBatch batch) {
    if (dying) {
      failed(batch, RecordFailure.KILLED);
      return;
    }
    recordWaits(batch);
    if (nowUs() - batch.dueUs(0) > ledger.stallUs) {
      stalls().stillWaiting(batch, nowUs());
    }
  }

  @Override
  public void heldUp(WaitScope scope, long fromUs, WaitReason reason, int brokerId) {
    history.set(scope, fromUs, new Cause(reason, brokerId));
  }

  @Override
  public void released(WaitScope scope, int brokerId) {
    heldUp(scope, nowUs(), WaitReason.UNKNOWN, brokerId);
  }

  void shown(int brokerId, long version) {
    history.shown(nowUs(), brokerId, version);
  }

  FleetSpec spec() {
    return fleet.spec;
  }

  @Override
  public void killed(Runnable reportPending) {
    dying = true;
    reportPending.run();
    dying = false;
  }

  @Override
  public void closed() {
    closed = true;
  }

  @Override
  public void setSampling(boolean on) {
    samplingSinceUs = on ? nowUs() : Micros.NEVER;
  }

  @Override
  public void skipped(TopicPartition partition) {
    if (stalls != null) {
      stalls.succeeded(partition);
    }
  }

  @Override
  public boolean isFailing() {
    return stalls != null && !closed && stalls.isFailing(nowUs());
  }

  @Override
  public boolean isTraced() {
    return trace != null || observer != null;
  }

  @Override
  public void emit(ClientEvent event) {
    if (trace != null) {
      ledger.events.emit(name, event);
    }
    if (observer != null) {
      observer.onEvent(nowUs(), event);
    }
  }

  @Override
  public void setRunning(boolean running) {
    if (observer != null) {
      observer.onRunning(nowUs(), running);
    }
  }

  @Override
  public void cacheDropped() {
    if (observer != null) {
      observer.onCacheDropped(nowUs());
    }
  }

  @Override
  public void requestEnded(int brokerId, Request request, long sentUs, boolean lost) {
    if (observer != null) {
      observer.onRequestEnded(nowUs(), brokerId, request, sentUs, lost);
    }
  }

  @Override
  public void routingError() {
    fleet.count(Metric.ROUTING_ERRORS, nowUs(), 1);
  }

  List<Span> finish() {
    List<Span> spans = stalls == null ? List.of() : stalls.spans();
    for (Span span : spans) {
      stalledUs += span.lengthUs();
      if (observer != null) {
        observer.onStall(span.fromUs(), span.toUs());
      }
    }
    return spans;
  }

  /** Whether a record is still overdue at the end. */
  boolean isWaiting() {
    return stalls != null && stalls.isWaiting();
  }

  String name() {
    return name;
  }

  long stalledUs() {
    return stalledUs;
  }

  int requests() {
    return requests;
  }

  ClientHistory history() {
    return history;
  }

  private void recordWaits(RecordBatch batch) {
    recordWaits(batch, nowUs(), nowUs());
  }

  private void recordWaits(RecordBatch batch, long firstUs, long lastUs) {
    outstandingRecords -= batch.size();
    long nowUs = nowUs();
    stuckSinceUs = nowUs;
    int step = Math.max(1, batch.size() / WAITS_PER_BATCH);
    for (int record = 0; record < batch.size(); record += step) {
      long dueUs = batch.dueUs(record);
      long endUs =
          record == 0 || firstUs == lastUs
              ? firstUs
              : firstUs + (lastUs - firstUs) * record / (batch.size() - 1);
      fleet.waited(nowUs, endUs - dueUs, Math.min(step, batch.size() - record));
      if (dueUs >= samplingSinceUs) {
        requireNonNull(fleet.sample).add(dueUs, endUs);
      }
    }
  }

  private Stalls stalls() {
    if (stalls == null) {
      stalls = new Stalls(ledger.stallUs, history);
    }
    return stalls;
  }

  private long nowUs() {
    return ledger.clock.nowUs();
  }
}
