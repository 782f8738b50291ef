package metasim.core.cluster;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.broker.DataPlane;
import metasim.core.cluster.control.AdminQueue;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.CommittedState;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.kraft.Kraft;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.state.ClusterState;
import metasim.core.cluster.zookeeper.Zookeeper;
import metasim.core.event.AvailabilityEvent;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.world.World;

/** Controllers and brokers, running and settled from time 0. */
public final class Cluster {
  private final ClusterContext site;
  private final ControlPlane controlPlane;

  public Cluster(World world) {
    List<Node> brokers = new ArrayList<>();
    ClusterImage image = world.initial().image();
    for (BrokerInfo broker : image.brokers().all()) {
      brokers.add(
          new Node(world, world.network().host(broker.address()), broker.id(), broker.index()));
    }
    ClusterState initial = ClusterState.initial(image);
    CommittedState committed = new CommittedState(world.events(), world.probe(), initial);

    this.site =
        new ClusterContext(
            world, brokers, new DataPlane(world), committed, new AdminQueue(committed));
    this.controlPlane =
        switch (site.spec().profile().mode()) {
          case KRAFT -> new Kraft(site);
          case ZOOKEEPER -> new Zookeeper(site);
        };
    controlPlane
        .activeController()
        .ifPresent(active -> active.emit(new AvailabilityEvent.ControllerChanged(true)));
  }

  public DataPlane dataPlane() {
    return site.dataPlane();
  }

  public ClusterContext context() {
    return site;
  }

  public ControlPlane controlPlane() {
    return controlPlane;
  }

  /** The run is over. Records that were deleted with their topic are not pending. */
  public void finish() {
    site.dataPlane().dropDeletedLogs(site.committed().state().image());
  }

  public ClusterHealth health() {
    if (site.world().network().hasFaults() || !site.dataPlane().isIdle()) {
      return ClusterHealth.NONE;
    }
    ClusterState state = site.committed().state();
    boolean full = site.dataPlane().isFlowing();
    for (Node broker : site.brokers()) {
      if (state.isLive(broker.id())) {
        if (broker.host().isListening() && !broker.process().isCaughtUp()) {
          return ClusterHealth.NONE;
        }
        full &= broker.host().isListening();
      }
    }
    return full ? ClusterHealth.FULL : ClusterHealth.PARTIAL;
  }

  /** Call it once, before the first event. They keep a history, so a normal run goes without. */
  public List<Invariant> invariants() {
    List<Invariant> invariants = new ArrayList<>(site.dataPlane().invariants());
    invariants.add(new OneControllerPerEpoch(controlPlane::claims));
    invariants.add(new LeaderEpochsOnlyRise(site.committed()));
    invariants.add(new CachesFollowTheLog(site.committed(), site.brokers()));
    return invariants;
  }
}
