package metasim.core.cluster.broker;

import metasim.core.cluster.broker.group.GroupCoordinator;
import metasim.core.cluster.broker.group.GroupStore;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.replica.LeaderReplica;
import metasim.core.cluster.broker.replica.ReplicaManager;
import metasim.core.cluster.broker.replica.Replication;
import metasim.core.cluster.broker.replica.RoleChanger;
import metasim.core.cluster.broker.socket.SocketServer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicPartition;

/** The data plane of one broker process, from its start to its end. */
public final class Broker {
  private final BrokerProcess process;
  private final Replication replication;
  private final ReplicaManager replicas;
  private final RoleChanger roles;
  private final GroupCoordinator groups;
  private final SocketServer server;
  private boolean stopped;

  Broker(
      BrokerProcess process,
      Replication replication,
      GroupStore store,
      ControllerChannel controller) {
    this.process = process;
    this.replication = replication;
    this.replicas = new ReplicaManager(process, replication, controller);
    this.roles = new RoleChanger(process, replicas);
    this.groups = new GroupCoordinator(process, replicas, store);
    this.server =
        new SocketServer(
            process, responder -> new Apis(process, replicas, groups, controller, responder));
  }

  /** At time 0: the broker has been serving this image for long, and its ISRs are in sync. */
  public void startWarm(ClusterImage image) {
    process.startWarm(image);
    groups.startWarm(() -> roles.startWarm(image));
    openPort();
  }

  public void openPort() {
    server.open();
    replicas.open();
  }

  /** What Metadata answers come from. */
  public ClusterImage cache() {
    return process.cache();
  }

  public void updateCache(ClusterImage image) {
    process.setCache(image);
    replicas.reviewIsrs();
  }

  /**
   * Gives the replicas their roles, which takes time for each that changes. If none does, {@code
   * onDone} runs at once. Calls may overlap, and are then worked off in order.
   */
  public void updateReplicas(ClusterImage image, Runnable onDone) {
    roles.update(image, onDone);
  }

  /** A controlled shutdown has begun: replicas that leave the ISR stop fetching. */
  public void beginShutdown() {
    replicas.beginShutdown();
  }

  /** All work takes {@code factor} times as long from now on. */
  public void setSlowdown(double factor) {
    process.setSlowdown(factor);
    replication.reviewLinks();
  }

  /** The process has ended: its port closes and its connections are reset. */
  public void stop() {
    if (!stopped) {
      stopped = true;
      server.stop();
      replicas.stop();
    }
  }

  boolean isIdle() {
    return stopped
        || (roles.isIdle()
            && process.warmUpLeftUs() == 0
            && server.isSteady()
            && groups.isSteady());
  }

  boolean isFlowing() {
    return stopped || replicas.isSteady();
  }

  boolean takesWritesAtOnce(TopicPartition partition) {
    LeaderReplica leadership = replicas.leadership(partition);
    return !stopped
        && process.host().isListening()
        && leadership != null
        && leadership.takesWritesAtOnce();
  }

  void checkInvariants() {
    if (!stopped) {
      server.checkInvariants();
      replicas.checkInvariants();
    }
  }
}
