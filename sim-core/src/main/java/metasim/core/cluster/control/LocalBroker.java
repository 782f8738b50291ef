package metasim.core.cluster.control;

import java.util.Optional;
import java.util.function.Supplier;
import metasim.core.cluster.broker.Broker;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;
import metasim.core.event.AvailabilityEvent;
import metasim.core.event.ClusterEvent;
import metasim.core.metadata.BrokerInfo;
import metasim.core.model.ControlModel;

/** The data plane's broker in one process, and what the control plane has told it so far. */
public final class LocalBroker {
  private final ClusterContext site;
  private final Incarnation process;
  private final BrokerInfo address;
  private final Broker broker;
  private Commit cached = Commit.NONE;

  public <C extends Controller> LocalBroker(
      ClusterContext site, Incarnation process, Supplier<Optional<Port<C>>> knownController) {
    this.site = site;
    this.process = process;
    this.address = ClusterContext.addressOf(process.node());
    this.broker =
        site.dataPlane()
            .start(
                address, process.lifetime(), new BrokerRequests<>(site, process, knownController));
    broker.setSlowdown(process.node().slowdown());
  }

  public Broker broker() {
    return broker;
  }

  public BrokerInfo address() {
    return address;
  }

  public Commit cached() {
    return cached;
  }

  /** Puts the broker where it would be had it been running since long before the run. */
  public void startWarm(Commit commit) {
    cached = commit;
    broker.startWarm(commit.shown());
    site.world().probe().applied(address, commit.records());
  }

  /** How long it takes to bring the cache up to the commit. */
  public long loadTimeUs(Commit commit) {
    long records =
        cached == Commit.NONE
            ? commit.state().partitionCount()
            : commit.state().records() - cached.state().records();
    long recordUs = site.world().model().micros(ControlModel.LOAD_TIME_PER_RECORD);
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
    site.world().probe().applied(address, commit.records());
  }

  public boolean showsLatestImage() {
    return cached.shown() == site.committed().latest().shown();
  }

  public void stop() {
    broker.stop();
    site.world().probe().stopped(address);
  }
}
