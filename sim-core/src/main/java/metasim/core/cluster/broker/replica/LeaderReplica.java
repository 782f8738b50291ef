package metasim.core.cluster.broker.replica;

import java.util.List;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.event.AvailabilityEvent.LeaderChanged;
import metasim.core.kernel.Micros;
import metasim.core.metadata.PartitionState;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * A replica while it is the leader: its appends and its high watermark, as in Kafka's Partition. To
 * save events, the high watermark moves as soon as it is certain to, and the replication round trip
 * is added to the responses as a delay.
 */
public final class LeaderReplica {
  /**
   * What {@link #append} returns if the ISR cannot take the write now. The caller then calls {@link
   * #await}.
   */
  public static final long BLOCKED = -1;

  private final ReplicaManager manager;
  private final BrokerProcess process;
  private final Replica replica;
  private final PartitionLog log;
  private final Followers followers;
  private final int minIsrSetting;
  private final WaitingWrites waiting;
  private final IsrChanges isrChanges;
  private int epoch;
  private final Branch branch;
  private long highWatermark;
  private long lastAppendUs = Micros.LONG_AGO;
  private long replicatedAtUs;
  private long roundTripUs;
  private double followerSlowdown;
  private int isrSize;
  private boolean underMinIsr;
  private boolean slowFollower;

  private boolean flowing;
  private boolean healthy = true;
  private boolean resigned;
  private @Nullable LeaderChanged reported;

  LeaderReplica(ReplicaManager manager, Replica replica, int minIsrSetting) {
    this.manager = manager;
    this.process = manager.process();
    this.replica = replica;
    this.log = replica.log();
    this.followers = new Followers(this, process, log, manager.rules().lagMaxUs());
    this.isrChanges = new IsrChanges(manager, this, replica);
    this.minIsrSetting = minIsrSetting;
    this.waiting = new WaitingWrites(replica.partition());
    this.epoch = replica.state().leaderEpoch();
    this.branch = log.branchOf(process.info().address(), process.nowUs());
    this.highWatermark = log.committedOffset(branch);
  }

  /** Whether a write with {@code acks=all} is turned away, as the ISR is below its minimum. */
  public boolean isUnderMinIsr() {
    return underMinIsr;
  }

  /** Whether the ISR has all that was appended. */
  public boolean isReplicated() {
    return highWatermark >= branch.endOffset();
  }

  /**
   * Whether a write would be replicated in one usual round trip, and no change to that is on its
   * way here.
   */
  public boolean takesWritesAtOnce(PartitionState committed) {
    return flowing
        && !underMinIsr
        && !slowFollower
        && leadsIn(committed)
        && isrSize <= committed.isr().size();
  }

  public boolean leadsIn(PartitionState state) {
    return epoch == state.leaderEpoch();
  }

  /** Appends records whose requests fast-forward has skipped. No follower that streams lags. */
  public void appendSkipped(RecordBatch batch, int fleet) {
    log.tidy(branch, process.nowUs());
    log.append(branch, batch, fleet, process.nowUs(), process.nowUs());
    replicate(0);
  }

  /**
   * Checks the sequence number of a batch that has so many records in all its parts. If that
   * returns NONE, the caller must {@link #append} them.
   */
  public ErrorCode admit(RecordBatch batch, int records) {
    log.tidy(branch, process.nowUs());
    return branch.producers().admit(batch, endOffset() + records);
  }

  /**
   * Appends the parts of one batch, which are those from one index up to another.
   *
   * @return the time until the ISR has it, or {@link #BLOCKED}
   */
  public long append(
      List<RecordBatch> parts, int from, int to, int fleet, @Nullable Transaction transaction) {
    long delayUs = drawReplicationUs();
    long baseOffset = endOffset();
    for (int i = from; i < to; i++) {
      // The followers have it halfway through the round trip.
      log.append(branch, parts.get(i), fleet, process.nowUs(), process.nowUs() + delayUs / 2);
    }
    if (transaction != null) {
      log.transactions().add(transaction, branch, baseOffset, process.nowUs());
    }
    return replicate(delayUs);
  }

  /** The same for a marker, which waits through {@link #await(Marker, PendingWrite)}. */
  public long appendMarker(Marker marker) {
    long delayUs = drawReplicationUs();
    if (flowing) {
      log.transactions().end(marker, log.endOffset(), process.nowUs());
    }
    return replicate(delayUs);
  }

  /** Lets the marker wait until the whole ISR keeps up again. */
  public void await(Marker marker, PendingWrite write) {
    waiting.add(marker, write);
  }

  /** Whether the transaction has written here, and has no marker yet. */
  public boolean hasOpen(Transaction transaction) {
    return log.transactions().isOpen(transaction);
  }

  /** Whether it has its marker, after which none of its batches may come. */
  public boolean hasEnded(Transaction transaction) {
    return log.transactions().hasEnded(transaction);
  }

  /** The same for a record of the broker's own. */
  public long appendOwnRecord() {
    branch.appendOwnRecord();
    return replicate(drawReplicationUs());
  }

  /** The same for a batch that the log has already, and whose retry waits for the ISR too. */
  public long awaitDuplicate() {
    return highWatermark == endOffset() ? replicationDelayUs() : BLOCKED;
  }

  /** Lets the write wait until the ISR has all that was appended so far. */
  public void await(PendingWrite write) {
    waiting.add(endOffset(), write);
  }

  /** The time until the followers really have what the high watermark already covers. */
  public long replicationDelayUs() {
    return Math.max(0, replicatedAtUs - process.nowUs());
  }

  long readableOffset() {
    return Math.min(highWatermark, log.committedOffset(branch));
  }

  long endOffset() {
    return branch.endOffset();
  }

  Branch branch() {
    return branch;
  }

  /**
   * What a follower has when it stops streaming. Writes that were on their way still reach it, as
   * their answers are on their way too, unless this broker has died.
   */
  LogEnd streamedTo(Fetcher fetcher) {
    if (!process.lifetime().isDead()) {
      return branch.end();
    }
    long lagUs = (fetcher.roundTripUs() + manager.medianCopyUs(fetcher.slowdown())) / 2;
    return new LogEnd(branch, branch.copiedOffset(process.nowUs(), lagUs));
  }

  long lastAppendUs() {
    return lastAppendUs;
  }

  Followers followers() {
    return followers;
  }

  /** The replica has a new state, in which it is still, or now, the leader. */
  void applyState() {
    PartitionState state = replica.state();
    boolean newEpoch = state.leaderEpoch() != epoch;
    if (newEpoch) {
      followers.fenceAll(state.isr());
      if (!log.isWrittenIn(epoch)) {
        // Another broker has led in between, and what waits here may not be in its log.
        failWaiters(ErrorCode.NOT_LEADER_OR_FOLLOWER);
        followers.all().forEach(follower -> follower.endOffset = Follower.UNKNOWN_OFFSET);
      }
      epoch = state.leaderEpoch();
    }
    takeOverIfServing();
    followers.assign(state.replicas());
    isrChanges.forget();
    long before = highWatermark;
    review();
    if (newEpoch && highWatermark > before) {
      manager.wakeFetchers(replica.partition());
    }
  }

  /**
   * A starting process replays roles that its predecessor had. Its port opens only once it knows
   * its own, so until then its copy, which may be empty, must not become the log.
   */
  void takeOverIfServing() {
    if (manager.isServing()) {
      log.takeOver(epoch, process.info().address(), process.nowUs());
      log.commit(branch, highWatermark);
    }
  }

  boolean hasResigned() {
    return resigned;
  }

  void resign() {
    resigned = true;
    followers.fenceAll(List.of());
    setHealthy(true);
  }

  void failWaiters(ErrorCode error) {
    waiting.failAll(error);
  }

  /**
   * Recomputes whether writes are replicated at once, moves the high watermark, and expands the ISR
   * if a follower has caught up.
   */
  void review() {
    if (resigned) {
      return;
    }
    PartitionState state = replica.state();
    isrSize = state.isr().size();
    underMinIsr = isrSize < manager.rules().minIsr(minIsrSetting, state);
    boolean frozen = underMinIsr && manager.rules().freezesUnderMinIsr();
    long replicated = frozen ? highWatermark : endOffset();
    flowing = !frozen;
    roundTripUs = 0;
    followerSlowdown = 0;
    slowFollower = false;
    boolean joining = false;
    int awaited = LeaderChanged.NOBODY;
    for (Follower follower : followers.all()) {
      Fetcher fetcher = follower.fetcher;
      if (!isrChanges.awaits(follower) && !followers.isReturning(follower)) {
        joining |= fetcher != null;
      } else if (fetcher != null && follower.streaming) {
        roundTripUs = Math.max(roundTripUs, fetcher.roundTripUs());
        followerSlowdown = Math.max(followerSlowdown, fetcher.slowdown());
        slowFollower |= fetcher.isSlow();
      } else {
        flowing = false;
        awaited = follower.id;
        replicated = Math.min(replicated, follower.endOffset);
      }
    }
    report(awaited);
    setHealthy(flowing && !underMinIsr && !joining && !isrChanges.isPending());
    releaseWrites(replicated);
    if (joining) {
      isrChanges.expand();
    }
    tellFollowers();
  }

  private void releaseWrites(long replicated) {
    if (replicated > highWatermark) {
      long delayUs = drawReplicationUs();
      branch.copyBy(replicated, process.nowUs() + delayUs / 2);
      raiseHighWatermark(replicated, delayUs);
      waiting.completeUpTo(replicated, answerAfterWait(), delayUs);
    }
    if (flowing && waiting.hasMarkers()) {
      waiting.takeMarkers(
          (marker, write) ->
              write.complete(replica.partition(), answerAfterWait(), appendMarker(marker)));
    }
  }

  private ErrorCode answerAfterWait() {
    return underMinIsr ? ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND : ErrorCode.NONE;
  }

  void shrinkIsr(long lastCaughtUpAllowedUs) {
    isrChanges.shrink(endOffset() + (waiting.hasMarkers() ? 1 : 0), lastCaughtUpAllowedUs);
  }

  void checkInvariants() {
    if (highWatermark > endOffset() || (flowing && waiting.hasWrites())) {
      throw new IllegalStateException(
          process.info() + " has a wrong high watermark for " + replica.partition());
    }
  }

  private void report(int awaitedFollower) {
    if (reported == null
        || reported.leaderEpoch() != epoch
        || reported.awaitedFollower() != awaitedFollower) {
      reported = new LeaderChanged(replica.partition(), epoch, awaitedFollower);
      process.events().emit(process.host().name(), reported);
    }
  }

  private long replicate(long delayUs) {
    lastAppendUs = process.nowUs();
    manager.wakeFetchers(replica.partition());
    if (!flowing) {
      return BLOCKED;
    }
    raiseHighWatermark(endOffset(), delayUs);
    return delayUs;
  }

  private long drawReplicationUs() {
    return roundTripUs == 0 ? 0 : roundTripUs + manager.sampleCopyUs(followerSlowdown);
  }

  private void raiseHighWatermark(long offset, long delayUs) {
    highWatermark = offset;
    log.commit(branch, offset);
    replicatedAtUs = Math.max(replicatedAtUs, process.nowUs() + delayUs);
    replica.recheckReads();
    tellFollowers();
  }

  /** Only followers that consumers may read need it. One that does not keep up hears nothing. */
  private void tellFollowers() {
    if (manager.tellsFollowers()) {
      followers.tell(replica.partition(), highWatermark, replicationDelayUs());
    }
  }

  private void setHealthy(boolean now) {
    if (healthy != now) {
      healthy = now;
      manager.setHealthy(this, now);
    }
  }
}
