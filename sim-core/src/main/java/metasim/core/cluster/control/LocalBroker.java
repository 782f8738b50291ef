package metasim.core.cluster.control;

import java.util.Optional;
import java.util.function.Supplier;
import metasim.core.cluster.broker.Broker;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;
import metasim.core.event.AvailabilityEvent;
import metasim.core.event.ClusterEvent;
import metasim.core.event.ClusterProbe;
import metasim.core.model.ControlModel;

/**
 * The control plane's handle on the {@link Broker} in its own process. It loads commits into that
 * broker's metadata cache.
 */
public final class LocalBroker {
  private final ClusterContext cluster;
  private final Incarnation process;
  private final ClusterProbe probe;
  private final Broker broker;
  private Commit cached = Commit.NONE;

  public <C extends Controller> LocalBroker(
      ClusterContext cluster, Incarnation process, Supplier<Optional<Port<C>>> knownController) {
    this.cluster = cluster;
    this.process = process;
    this.probe = cluster.world().probe();
    this.broker =
        cluster.dataPlane().start(process, new BrokerRequests<>(cluster, process, knownController));
  }

  public Broker broker() {
    return broker;
  }

  public Commit cached() {
    return cached;
  }

  /** Puts the broker where it would be had it been running since long before the run. */
  public void startWarm(Commit commit) {
    cached = commit;
    broker.startWarm(commit.shown());
    probe.applied(broker.info(), commit.records());
  }

  /** How long it takes to bring the cache up to the commit. */
  public long loadTimeUs(Commit commit) {
    long records =
        cached == Commit.NONE
            ? commit.state().partitionCount()
            : commit.state().records() - cached.state().records();
    long recordUs = cluster.world().model().micros(ControlModel.LOAD_TIME_PER_RECORD);
    return process.workUs(ControlModel.LOAD_TIME, (double) records * recordUs);
  }

  public void updateCache(Commit commit) {
    Commit earlier = cached;
    cached = commit;
    if (commit.shown() != earlier.shown()) {
      broker.updateCache(commit.shown());
      process.emit(new AvailabilityEvent.CacheUpdated(commit.shown().version()));
      if (commit.newLeadersSince(earlier) > 0) {
        process.emit(new ClusterEvent.LeadersApplied(commit.newLeadersSince(earlier)));
      }
    }
    probe.applied(broker.info(), commit.records());
  }

  public boolean showsLatestImage() {
    return cached.shown() == cluster.committed().latest().shown();
  }

  /** Ends the process cleanly. */
  public void exit(ClusterEvent.StopReason reason) {
    process.node().emit(new ClusterEvent.BrokerStopped(reason));
    process.exit();
  }

  public void stop() {
    broker.stop();
    probe.stopped(broker.info());
  }
}
