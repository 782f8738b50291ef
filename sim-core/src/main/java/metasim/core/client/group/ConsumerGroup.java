package metasim.core.client.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import metasim.core.client.ClientContext;
import metasim.core.client.Surroundings;
import metasim.core.event.ClientProbe;
import metasim.core.event.GroupProbe;
import metasim.core.initial.InitialState;
import metasim.core.kernel.Sampler;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.PartitionTable;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Membership;
import org.jspecify.annotations.Nullable;

/**
 * What the simulator, and no member, knows of one consumer fleet: how it stood at time 0, and which
 * records it has processed. A record that is read again counts as a duplicate, and not as a record.
 */
public final class ConsumerGroup {

  private final InitialState.Group initial;
  private final InitialState world;
  private final Membership membership;
  private final GroupLog log;
  private final GroupProbe probe;
  private final @Nullable Sampler processTime;
  private final boolean commitsSync;

  /** The index of each partition's last owner. */
  private final PartitionTable<Integer> lastOwners = new PartitionTable<>();

  /** Where skipped records were last counted. */
  private final Map<TopicPartition, Cursor> skippedAt = new HashMap<>();

  private final Set<Processor> running = new LinkedHashSet<>();
  private final List<ConsumerApplication> applications = new ArrayList<>();

  /** The members that should be reading, also if they have crashed. */
  private final Map<Integer, ClientContext> wanted = new LinkedHashMap<>();

  private int memberIdsMade;
  private boolean open;

  public ConsumerGroup(Surroundings surroundings, FleetSpec fleet, GroupLog log, GroupProbe probe) {
    this.initial = surroundings.initial().group(fleet.name());
    world = surroundings.initial();
    membership = fleet.membership();
    this.log = log;
    this.probe = probe;
    processTime =
        fleet.processTime().quantileUs(0.5) == 0 ? null : new Sampler(fleet.processTime());
    commitsSync = fleet.commit() == FleetSpec.Commit.SYNC;
  }

  /** Keeps records for the group from now on. Call it at time 0 if a late start reads them all. */
  public void openLog() {
    if (!open) {
      open = true;
      log.open(probe::lagChanged);
    }
  }

  /** Whether records that are written now will be read, sooner or later. */
  public boolean isOpen() {
    return open;
  }

  /** Whom a member that has been running since before time 0 knows as its coordinator. */
  public Optional<BrokerInfo> initialCoordinator() {
    return Optional.ofNullable(initial.coordinator());
  }

  /** A member that has been running since before time 0 has long been sent to its follower. */
  public void startWarmAtFollower(Cursor cursor, String rack, LongSupplier sinceUs) {
    PartitionState state = world.image().partition(cursor.partition);
    if (state != null) {
      world.racks().follower(state, rack).ifPresent(id -> cursor.readFrom(id, sinceUs.getAsLong()));
    }
  }

  /** The group starts at this offset, and never reads what is before it. */
  public void skipTo(PartitionOffset start) {
    log.take(start, unused -> {});
  }

  /**
   * The leader has answered OffsetsForLeaderEpoch. If the log was truncated, the cursor goes back
   * to where it diverged. Offsets carry no epochs here, so the group's log stands in for that
   * lookup.
   */
  public void validate(Cursor cursor, long endOffset) {
    long takenOffset = log.taken(cursor.partition);
    cursor.truncateTo(cursor.processedOffset > takenOffset ? takenOffset : endOffset);
  }

  /** The index of the member that was last given the partition, or -1. */
  public int lastOwner(TopicPartition partition) {
    Integer owner = lastOwners.get(partition);
    return owner == null ? -1 : owner;
  }

  /** Takes records that fast-forward skipped for processed, and yet to be committed. */
  public void addSkipped(Cursor cursor, long records) {
    if (cursor.skippedRecords == 0) {
      skippedAt.put(cursor.partition, cursor);
    }
    cursor.skippedRecords += records;
  }

  /**
   * A member goes back to the committed offset, and so would read the skipped records since again.
   */
  void repeatSkipped(TopicPartition partition) {
    Cursor last = skippedAt.remove(partition);
    if (last != null && last.skippedRecords > 0) {
      probe.repeated(last.skippedRecords);
      last.skippedRecords = 0;
    }
  }

  public Membership membership() {
    return membership;
  }

  /** Unique, as the random ones are that members make for themselves under KIP-848. */
  String newMemberId() {
    return "#" + ++memberIdsMade;
  }

  /** Applications are made in the order of their index. */
  void add(ConsumerApplication application) {
    applications.add(application);
  }

  ConsumerApplication application(int index) {
    return applications.get(index);
  }

  /**
   * Throws unless each member that runs is steady, and each partition that they subscribe to has
   * exactly one of them for its owner.
   */
  public void checkSettled(ClusterImage image) {
    Map<TopicPartition, Integer> owners = new HashMap<>();
    Set<Topic> topics = new LinkedHashSet<>();
    for (ConsumerApplication application : applications) {
      if (application.member() instanceof AbstractMember member) {
        if (!member.isSteady()) {
          throw new IllegalStateException(member.context.endpoint().name() + " has not settled");
        }
        member.partitions().forEach(partition -> owners.merge(partition, 1, Integer::sum));
        topics.addAll(member.topics);
      }
    }
    for (Topic topic : topics) {
      for (int index = 0; index < image.partitionCount(topic); index++) {
        TopicPartition partition = topic.partition(index);
        if (owners.getOrDefault(partition, 0) != 1) {
          throw new IllegalStateException(
              partition + " has " + owners.getOrDefault(partition, 0) + " owners");
        }
      }
    }
  }

  /** Throws if two members have been granted one partition in the same generation or epoch. */
  void checkOwners() {
    Map<Integer, Set<TopicPartition>> byGeneration = new HashMap<>();
    for (ConsumerApplication application : applications) {
      if (application.member() instanceof AbstractMember member) {
        Set<TopicPartition> owned =
            byGeneration.computeIfAbsent(member.generation, unused -> new HashSet<>());
        for (TopicPartition partition : member.granted()) {
          if (!owned.add(partition)) {
            throw new IllegalStateException(
                partition
                    + " has two owners in generation "
                    + member.generation
                    + " of "
                    + member.groupName);
          }
        }
      }
    }
  }

  boolean commitsSync() {
    return commitsSync;
  }

  /** Null if records take no time. */
  @Nullable Sampler processTime() {
    return processTime;
  }

  GroupProbe probe() {
    return probe;
  }

  InitialState.Group initial() {
    return initial;
  }

  /** How many of the records between two offsets have been processed before. */
  long repeats(TopicPartition partition, long fromOffset, long toOffset) {
    return Math.max(0, Math.min(toOffset, log.taken(partition)) - fromOffset);
  }

  /** Counts the duplicates among these records, and returns their {@link #repeats}. */
  long markProcessed(TopicPartition partition, long fromOffset, long toOffset) {
    long repeats = repeats(partition, fromOffset, toOffset);
    if (repeats > 0) {
      probe.repeated(log.repeat(partition, fromOffset, toOffset));
    }
    return repeats;
  }

  /** Passes on the records below the offset that the group has not had yet. */
  void take(PartitionOffset until, Consumer<RecordBatch> reader) {
    log.take(until, reader);
  }

  /**
   * The run is over. Each record that waits is put down to the last member that had its partition,
   * or else to any. A fleet that has stopped altogether waits for nothing.
   */
  void reportPending() {
    if (!wanted.isEmpty()) {
      running.forEach(Processor::stop);
      ClientProbe any = wanted.values().iterator().next().probe();
      log.takeAll(
          batch -> {
            int owner = lastOwner(batch.partition());
            (owner < 0 ? any : application(owner).probe()).pending(batch);
          });
      // Each member calls this, and the first has now reported for all.
      wanted.clear();
    }
  }

  void setWanted(ClientContext member, boolean isWanted) {
    if (isWanted) {
      wanted.put(member.index(), member);
      openLog();
    } else {
      wanted.remove(member.index());
    }
    probe.setRunning(!wanted.isEmpty());
  }

  void started(Processor member) {
    running.add(member);
  }

  void stopped(Processor member) {
    running.remove(member);
  }

  void assigned(List<TopicPartition> partitions, ClientContext member) {
    partitions.forEach(partition -> lastOwners.put(partition, member.index()));
  }
}
