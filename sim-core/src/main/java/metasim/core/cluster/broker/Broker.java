package metasim.core.cluster.broker;

import static java.util.Objects.requireNonNull;

import metasim.core.cluster.broker.group.GroupCoordinator;
import metasim.core.cluster.broker.group.GroupStore;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.replica.LeaderReplica;
import metasim.core.cluster.broker.replica.ReplicaManager;
import metasim.core.cluster.broker.replica.Replication;
import metasim.core.cluster.broker.replica.RoleChanger;
import metasim.core.cluster.broker.socket.SocketServer;
import metasim.core.cluster.broker.transaction.TransactionStore;
import metasim.core.cluster.broker.transaction.Transactions;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.network.Host;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.TransactionalId;

/** The data plane of one broker process, from its start to its end. */
public final class Broker {
  /**
   * STARTING to SERVING: the control plane opens the client port. Either to STOPPED: the process
   * ends.
   */
  private enum State {
    STARTING,
    SERVING,
    STOPPED
  }

  private final BrokerProcess process;
  private final ReplicaManager replicas;
  private final RoleChanger roles;
  private final GroupCoordinator groups;
  private final Transactions transactions;
  private final SocketServer server;
  private State state = State.STARTING;

  Broker(
      BrokerProcess process,
      Replication replication,
      GroupStore store,
      TransactionStore transactionStore) {
    this.process = process;

    this.replicas = new ReplicaManager(process, replication);
    this.roles = new RoleChanger(process, replicas);
    this.groups = new GroupCoordinator(process, replicas, store);
    this.transactions = new Transactions(process, replicas, transactionStore);
    this.server =
        new SocketServer(
            process, responder -> new Apis(process, replicas, groups, transactions, responder));
  }

  /** At time 0: the broker has been serving this image for long, and its ISRs are in sync. */
  public void startWarm(ClusterImage image) {
    process.startWarm(image);
    groups.startWarm(() -> roles.startWarm(image));
    openPort();
  }

  public BrokerInfo info() {
    return process.info();
  }

  public boolean isServing() {
    return state == State.SERVING;
  }

  public void openPort() {
    state = State.SERVING;
    server.open();
    transactions.open();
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

  /** The process has ended: its port closes and its connections are reset. */
  public void stop() {
    boolean wasServing = isServing();
    state = State.STOPPED;
    if (wasServing) {
      server.stop();
      transactions.stop();
    }
    replicas.stop();
  }

  boolean hasApplied(long version) {
    return process.slowdown() == 1 && process.cache().version() >= version;
  }

  boolean isIdle() {
    return !isServing() || (roles.isIdle() && isKeepingUp());
  }

  boolean isKeepingUp() {
    return !isServing() || (process.isKeepingUp() && replicas.areFetchersAtRest());
  }

  boolean takesWritesAtOnce(TopicPartition partition, PartitionState committed, boolean awaitsIsr) {
    if (!process.host().isListening()
        || !process.isKeepingUp()
        || process.warmUpLeftUs() > 0
        || process.slowdown() != 1
        || replicas.holdsFetches()) {
      return false;
    }
    LeaderReplica leader = replicas.leaderReplica(partition);
    return leader != null
        && (awaitsIsr ? leader.takesWritesAtOnce(committed) : leader.leadsIn(committed));
  }

  void appendSkipped(RecordBatch batch, int fleet) {
    requireNonNull(replicas.leaderReplica(batch.partition())).appendSkipped(batch, fleet);
  }

  boolean coordinatesStable(String group) {
    return groups.isStable(group);
  }

  boolean coordinatesPromptly(TransactionalId id) {
    return transactions.coordinatesPromptly(id);
  }

  Host host() {
    return process.host();
  }

  void checkInvariants() {
    if (state != State.STOPPED) {
      server.checkInvariants();
      replicas.checkInvariants();
    }
  }
}
