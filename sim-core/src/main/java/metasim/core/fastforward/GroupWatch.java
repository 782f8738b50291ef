package metasim.core.fastforward;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import metasim.core.client.Fleet;
import metasim.core.client.Skippable;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.Cursor;
import metasim.core.cluster.node.World;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Micros;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.metrics.FleetMeter;
import metasim.core.metrics.LatencySample;
import metasim.core.network.Lull;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.TransactionSpec;
import org.jspecify.annotations.Nullable;

/** Whether one consumer group would get a skipped record at once, and its share of such records. */
final class GroupWatch {
  /** A member that works for more of its time than this builds queues that a sample could miss. */
  private static final double BUSY_SHARE_MAX = 0.5;

  private static final int QUANTILES = 100;

  /** With so few records waiting, a group is caught up, however slowly it is fed. */
  private static final int LAG_RECORDS_MIN = 10;

  /** A lull ends this long before a hung request times out, so that fetches return again. */
  private static final long TIMEOUT_LEAD_US = Micros.SECOND;

  final SkippedReads reads;
  private final Members members;
  private final Clock clock;
  private final Calm calm;
  private final Routes routes;
  private final Fleet fleet;
  private final FleetMeter meter;
  private final LatencySample sample;
  private final Lull lull;
  private final TopicPartition offsetsPartition;
  private final double workUs;
  private final List<TopicRoutes> topics;
  private final Set<FleetSkipper> feeders = new LinkedHashSet<>();
  private final BitSet busy = new BitSet();
  private final Samplers samplers;

  private final BitSet quiet = new BitSet();

  /**
   * The members that were found not to be quiet, and are not judged again until {@link
   * #nextLookUs}.
   */
  private final BitSet restless = new BitSet();

  private long nextLookUs;

  private long timeoutUs = Micros.NEVER;

  /** The broker that would take its commits at once, if it is not rebalancing. */
  private int coordinator = Skippable.NONE;

  private boolean steady;
  private boolean doubted;

  /** The longest {@code commit-every} that its members wait for, or 0. */
  private long commitEveryUs;

  private double recordsPerS;

  private @Nullable ConsumerClient offeredTo;
  private @Nullable Cursor offeredAt;

  GroupWatch(
      World world, Calm calm, Routes routes, Fleet fleet, FleetMeter meter, LatencySample sample) {
    this.calm = calm;
    this.routes = routes;
    this.fleet = fleet;
    this.meter = meter;
    this.sample = sample;
    clock = world.clock();
    members = new Members(fleet);
    reads = new SkippedReads(clock, members, meter);
    lull = world.network().lull(fleet.position());
    offsetsPartition = world.initial().group(spec().name()).offsetsPartition();
    meter.setSample(sample);
    samplers = new Samplers(meter, sample);
    Delay processTime = spec().processTime();
    workUs =
        IntStream.range(0, QUANTILES)
            .mapToDouble(index -> processTime.quantileUs((index + 0.5) / QUANTILES))
            .average()
            .orElseThrow();
    topics = spec().topics().stream().map(routes::of).toList();
    topics.forEach(topic -> topic.readers.add(this));
  }

  FleetSpec spec() {
    return fleet.spec();
  }

  double recordsPerS() {
    return recordsPerS;
  }

  long leadUs() {
    return members.isAbsent() ? 0 : sample.leadUs();
  }

  /** When its lull has to end for a timeout's sake. */
  long lullEndsUs() {
    return steady ? timeoutUs - TIMEOUT_LEAD_US : Micros.NEVER;
  }

  void addFeed(FleetSkipper feeder, double rate) {
    feeders.add(feeder);
    recordsPerS += rate;
    TransactionSpec transactions = feeder.spec().transactions();
    if (transactions != null && spec().readsCommitted()) {
      commitEveryUs = Math.max(commitEveryUs, Micros.of(transactions.commitEvery()));
      sample.coverCycle(commitEveryUs);
    }
  }

  /** Forgets, now and then, which members had trouble. */
  private void lookAgain() {
    if (clock.nowUs() >= nextLookUs) {
      nextLookUs = calm.nextLookUs(clock.nowUs());
      restless.clear();
      timeoutUs = 0;
    }
    if (clock.nowUs() >= timeoutUs - TIMEOUT_LEAD_US) {
      timeoutUs = firstTimeoutUs();
    }
  }

  void review() {
    lookAgain();
    if (members.isAbsent()) {
      // It counts as steady, so that its start wakes its feeders.
      steady = !fleet.isChanging();
      return;
    }
    PartitionState offsets = routes.writable(offsetsPartition);
    boolean stable =
        offsets != null && routes.dataPlane().coordinatesStable(offsets.leader(), spec().name());
    coordinator = stable ? requireNonNull(offsets).leader() : Skippable.NONE;
    for (int member = 0; workUs > 0 && member < members.count(); member++) {
      busy.set(member, recordsPerS(member) * workUs > BUSY_SHARE_MAX * Micros.SECOND);
    }
    if (stable
        && !fleet.isChanging()
        && isCaughtUp()
        && clock.nowUs() < timeoutUs - TIMEOUT_LEAD_US
        && routes.dataPlane().hasSoundLinks(fleet.host())) {
      steady = true;
      lull.begin();
      reviewSamplers();
    } else {
      interrupt();
    }
  }

  /** Its members send all their requests again, and whoever feeds it judges each record. */
  void interrupt() {
    if (steady) {
      steady = false;
      wakeFeeders();
      forgetQuiet();
      lull.end();
    }
  }

  /** Even if it was not steady, some of its members were reading, and now stop. */
  void onRebalance() {
    interrupt();
    wakeFeeders();
  }

  boolean isChanging() {
    return fleet.isChanging();
  }

  /** Its members have to be judged afresh. */
  void forgetQuiet() {
    nextLookUs = 0;
    quiet.clear();
    restless.clear();
    samplers.clear();
  }

  /** Whether the partition's records have to be simulated for the sake of its sample. */
  boolean needsRecordsOf(TopicPartition partition) {
    if (sample.isFull() || members.isAbsent()) {
      return false;
    }
    int member = members.ownerOf(partition);
    return member >= 0 && samplers.needRecordsOf(member);
  }

  /**
   * Whether it would read a record at once that is written now. If so, {@link #takeOffered} may
   * follow.
   */
  boolean offer(TopicPartition partition, PartitionState state) {
    offeredTo = null;
    if (members.isAbsent()) {
      return true;
    }
    int member = members.ownerOf(partition);
    ConsumerClient consumer = member < 0 || !admits(member) ? null : members.consumer(member);
    if (consumer == null
        || !routes.dataPlane().hasSoundLink(fleet.host(), state.leader())
        || (commitEveryUs > 0 && isOverdue(routes.dataPlane().unstableSinceUs(partition)))
        || !(consumer.autoCommits() || consumer.isCoordinatedBy(coordinator))) {
      return false;
    }
    offeredTo = consumer;
    offeredAt = promptCursor(consumer, partition, state);
    return offeredAt != null;
  }

  void takeOffered(int records) {
    if (offeredTo == null) {
      return;
    }
    Cursor cursor = requireNonNull(offeredAt);
    boolean first = offeredTo.autoCommits() && !cursor.isUncommitted();
    if (offeredTo.autoCommits()) {
      members.group().addSkipped(cursor, records);
    }
    offeredTo.onSkipped(first);
  }

  /** Whether the member that has the partition reads all of its own at once, and can commit. */
  boolean isQuietAt(TopicPartition partition) {
    if (members.isAbsent()) {
      return steady;
    }
    int member = members.ownerOf(partition);
    if (!steady || member < 0 || !admits(member)) {
      return false;
    }
    ConsumerClient consumer = members.consumer(member);
    if (!quiet.get(member) && !restless.get(member)) {
      (consumer != null && isQuiet(consumer) ? quiet : restless).set(member);
    }
    return quiet.get(member) && requireNonNull(consumer).cursor(partition) != null;
  }

  private long firstTimeoutUs() {
    long firstUs = Micros.NEVER;
    for (int member = 0; member < members.count(); member++) {
      ConsumerClient consumer = members.consumer(member);
      firstUs = consumer == null ? firstUs : Math.min(firstUs, consumer.hungUntilUs());
    }
    return firstUs;
  }

  private void wakeFeeders() {
    feeders.forEach(FleetSkipper::wake);
    topics.forEach(topic -> topic.forgetQuiet(clock.nowUs()));
  }

  /** A paused member may wake and read what others have read, so that has to be in the log. */
  private boolean admits(int member) {
    return !samplers.needRecordsOf(member)
        && !fleet.hasPausedClient()
        && !busy.get(member)
        && commitEveryUs < FastForward.LEAD_US;
  }

  /** Whether an open transaction hides records for longer than a healthy one would. */
  private boolean isHeldBack() {
    return commitEveryUs > 0
        && commitEveryUs < FastForward.LEAD_US
        && topics.stream()
            .anyMatch(topic -> isOverdue(routes.dataPlane().unstableSinceUs(topic.topic)));
  }

  /** A transaction that a change of the cluster has caught open may not end soon either. */
  private boolean isOverdue(long openedUs) {
    return openedUs < Math.max(clock.nowUs() - FastForward.LEAD_US, calm.changedUs());
  }

  /** Null unless the member would get a record at once, from the leader or from its follower. */
  private @Nullable Cursor promptCursor(
      ConsumerClient consumer, TopicPartition partition, PartitionState state) {
    Cursor cursor = consumer.promptCursor(partition, state.leaderEpoch());
    int follower = cursor == null ? Cursor.LEADER : cursor.followerId();
    return follower == Cursor.LEADER
            || (state.isr().contains(follower)
                && routes.dataPlane().isServedBy(follower)
                && routes.dataPlane().hasSoundLink(fleet.host(), follower))
        ? cursor
        : null;
  }

  private boolean isQuiet(ConsumerClient consumer) {
    for (TopicPartition partition : consumer.member().partitions()) {
      PartitionState state = routes.image().partition(partition);
      if (state == null
          || !routes.dataPlane().isServedBy(state.leader())
          || promptCursor(consumer, partition, state) == null) {
        return false;
      }
    }
    return consumer.isCoordinatedBy(coordinator);
  }

  private void reviewSamplers() {
    if (sample.isFull()
        || !calm.isSettled()
        || calm.untilFaultUs(clock.nowUs()) <= FastForward.LEAD_US) {
      samplers.clear();
      return;
    }
    if (sample.isDoubtful() && !doubted) {
      wakeFeeders();
    }
    doubted = sample.isDoubtful();
    for (int member = 0; sample.needsSamplers() && member < members.count(); member++) {
      ConsumerClient consumer = members.consumer(member);
      if (!samplers.has(member)
          && consumer != null
          && isQuiet(consumer)
          && consumer.member().partitions().stream()
              .allMatch(partition -> routes.writable(partition) != null)) {
        wakeFeeders();
        samplers.add(member, recordsPerS(member));
      }
    }
  }

  private double recordsPerS(int member) {
    ConsumerClient consumer = members.consumer(member);
    return consumer == null
        ? 0
        : consumer.member().partitions().stream()
            .mapToDouble(partition -> routes.of(partition).recordsPerS)
            .sum();
  }

  /** A backlog holds up other partitions' records only where records take time. */
  private boolean isCaughtUp() {
    if (isHeldBack()) {
      return false;
    }
    return (workUs == 0 && spec().commit() == FleetSpec.Commit.ASYNC)
        || meter.lagRecords()
            <= Math.max(LAG_RECORDS_MIN, recordsPerS * Micros.toSeconds(FastForward.LEAD_US));
  }
}
