package metasim.core.cluster.broker;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import metasim.core.cluster.broker.group.GroupStore;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.process.ControllerChannel;
import metasim.core.cluster.broker.replica.Replication;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.World;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;

/** The client-facing side of all brokers of one run. */
public final class DataPlane {
  private final World world;
  private final Replication replication = new Replication();
  private final GroupStore groups;
  private final Map<Integer, Broker> brokers = new TreeMap<>();

  public DataPlane(World world) {
    this.world = world;
    this.groups = new GroupStore(world.initial(), world.scenario().fleets());
    world.network().watch(replication::reviewLinks);
  }

  /** A new process, with an empty cache and a closed port. */
  public Broker start(Incarnation process, ControllerChannel controller) {
    Broker broker = new Broker(new BrokerProcess(world, process, controller), replication, groups);
    process.onSpeedChange(replication::reviewLinks);
    brokers.put(process.node().id(), broker);
    return broker;
  }

  /** The records that a fleet of consumers has yet to read. */
  public GroupLog groupLog(FleetSpec fleet) {
    return replication.logs().readBy(world.topics().named(fleet.topics()));
  }

  /**
   * Counts records that fast-forward skipped, because a follower that was away has to copy those
   * too.
   */
  public void addSkippedRecords(FleetSpec fleet, long records) {
    double bytes = (double) records * fleet.recordBytes();
    for (int index = 0; index < fleet.topics().size(); index++) {
      String topic = fleet.topics().get(index);
      replication
          .logs()
          .addSkipped(
              world.topics().named(topic),
              bytes * fleet.share(index),
              fleet.partitionWeights(topic));
    }
  }

  /** The run is over: forgets the unread records of deleted topics, and reports what was lost. */
  public void finish(ClusterImage committed) {
    replication.logs().report(world.probe());
    replication.logs().dropDeleted(committed);
  }

  /** Each broker's latest process, which may be dead. */
  public Collection<Broker> brokers() {
    return brokers.values();
  }

  /** Whether every request would now be handled at once. */
  public boolean isIdle() {
    return brokers.values().stream().allMatch(Broker::isIdle);
  }

  /**
   * Whether the broker can be reached, and would acknowledge a write in one round of replication.
   */
  public boolean takesWritesAtOnce(int brokerId, TopicPartition partition) {
    Broker broker = brokers.get(brokerId);
    return broker != null && broker.takesWritesAtOnce(partition);
  }

  /** For a checked run, before its first event. The result tells what each log then holds. */
  public Supplier<List<List<RecordBatch>>> keepAllRecords() {
    return replication.logs().keepAllRecords();
  }

  public List<Invariant> invariants() {
    return List.of(() -> brokers.values().forEach(Broker::checkInvariants));
  }
}
