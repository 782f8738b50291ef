package metasim.core.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import metasim.core.cluster.broker.group.GroupStore;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.process.ControllerChannel;
import metasim.core.cluster.broker.replica.Replication;
import metasim.core.cluster.broker.replica.SkippedWrites;
import metasim.core.cluster.broker.transaction.TransactionStore;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.World;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.network.Host;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.TransactionalId;
import metasim.core.scenario.FleetSpec;

/** The client-facing side of all brokers of one run. */
public final class DataPlane {
  private final World world;
  private final Replication replication = new Replication();
  private final GroupStore groups;
  private final TransactionStore transactions;
  private final Map<Integer, Broker> brokers = new TreeMap<>();

  public DataPlane(World world) {
    this.world = world;
    this.groups = new GroupStore(world.initial(), world.scenario().fleets());
    this.transactions = new TransactionStore(world.initial());
    world.network().watch(replication::reviewLinks);
  }

  /** A new process, with an empty cache and a closed port. */
  public Broker start(Incarnation process, ControllerChannel controller) {
    Broker broker =
        new Broker(
            new BrokerProcess(world, process, controller), replication, groups, transactions);
    process.onSpeedChange(replication::reviewLinks);
    brokers.put(process.node().id(), broker);
    return broker;
  }

  /** The records that a fleet of consumers has yet to read. */
  public GroupLog groupLog(FleetSpec fleet) {
    return replication.logs().readBy(world.topics().named(fleet.topics()), fleet.readsCommitted());
  }

  /**
   * Counts bytes that fast-forward skipped, because a follower that was away has to copy those too.
   */
  public SkippedWrites skippedWrites(Topic topic) {
    return replication.logs().skippedWrites(topic);
  }

  /** The run is over: forgets the unread records of deleted topics, and reports what was lost. */
  public void finish(ClusterImage committed) {
    replication.logs().report(world.probe(), world.clock().nowUs());
    replication.logs().dropDeleted(committed);
  }

  /** Each broker's latest process, which may be dead. */
  public Collection<Broker> brokers() {
    return brokers.values();
  }

  /** Whether the broker runs at full speed, and its cache has that version or a later one. */
  public boolean hasApplied(int brokerId, long version) {
    Broker broker = brokers.get(brokerId);
    return broker != null && broker.hasApplied(version);
  }

  /** Whether no broker is congested, and no follower waits for a write to end its fetch. */
  public boolean isKeepingUp() {
    return brokers.values().stream().allMatch(Broker::isKeepingUp);
  }

  /** The same, and none has roles to apply. */
  public boolean isIdle() {
    return brokers.values().stream().allMatch(Broker::isIdle);
  }

  /**
   * Whether the leader can be reached, and would acknowledge a write at once or, if that awaits the
   * ISR, in one round of replication.
   */
  public boolean takesWritesAtOnce(
      TopicPartition partition, PartitionState state, boolean awaitsIsr) {
    Broker broker = brokers.get(state.leader());
    return broker != null && broker.takesWritesAtOnce(partition, state, awaitsIsr);
  }

  /** Appends a fleet's records, whose requests were skipped, at a broker that takes writes. */
  public void appendSkipped(int leader, RecordBatch batch, int fleet) {
    requireNonNull(brokers.get(leader)).appendSkipped(batch, fleet);
  }

  /** Since when the partition has held a record that nobody has read, or NEVER. */
  public long backlogSinceUs(TopicPartition partition) {
    return replication.logs().backlogSinceUs(partition);
  }

  /** Whether the leader runs and can be reached, so that a Fetch can wait there. */
  public boolean isServedBy(int brokerId) {
    Broker broker = brokers.get(brokerId);
    return broker != null && broker.host().isListening();
  }

  /** Whether the broker has loaded the group, and that is not rebalancing. */
  public boolean coordinatesStable(int brokerId, String group) {
    Broker broker = brokers.get(brokerId);
    return broker != null && broker.coordinatesStable(group);
  }

  /** Whether the broker has loaded the id, reaches all others, and has no marker overdue. */
  public boolean coordinatesPromptly(int brokerId, TransactionalId id) {
    Broker broker = brokers.get(brokerId);
    return broker != null && broker.coordinatesPromptly(id) && hasSoundLinks(broker.host());
  }

  /** Since when an open transaction has hidden records from {@code read_committed}, or NEVER. */
  public long unstableSinceUs(TopicPartition partition) {
    return replication.logs().unstableSinceUs(partition);
  }

  /** The earliest such time of the topic's partitions. */
  public long unstableSinceUs(Topic topic) {
    return replication.logs().unstableSinceUs(topic);
  }

  /** Whether no fault cuts or slows the link between the host and the broker. */
  public boolean hasSoundLink(Host host, int brokerId) {
    Broker broker = world.network().hasFaults() ? brokers.get(brokerId) : null;
    return broker == null || world.network().isSound(host, broker.host());
  }

  /** The same for all brokers. */
  public boolean hasSoundLinks(Host host) {
    return !world.network().hasFaults()
        || brokers.keySet().stream().allMatch(id -> hasSoundLink(host, id));
  }

  /** For a checked run, before its first event. The result tells what each log then holds. */
  public Supplier<List<List<RecordBatch>>> keepAllRecords() {
    return replication.logs().keepAllRecords();
  }

  public List<Invariant> invariants() {
    return List.of(() -> brokers.values().forEach(Broker::checkInvariants));
  }
}
