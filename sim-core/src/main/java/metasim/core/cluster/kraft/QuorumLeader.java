package metasim.core.cluster.kraft;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.kraft.Messages.Fetch;
import metasim.core.cluster.kraft.Messages.FetchAnswer;
import metasim.core.cluster.kraft.Messages.LeaderAndEpoch;
import metasim.core.cluster.kraft.MetadataLog.Entry;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Reply;
import metasim.core.cluster.state.ClusterState;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Lifetime;
import metasim.core.kernel.Micros;
import metasim.core.model.ControlModel;
import metasim.core.settings.ClusterTrait;
import org.jspecify.annotations.Nullable;

/** One epoch as the quorum's leader: appends records, serves fetches, and counts majorities. */
final class QuorumLeader implements ControlPlane.Leader {
  private static final long FETCH_WAIT_US = 500 * Micros.MILLISECOND;

  private record Parked(long expiresUs, MetadataLog logOnArrival, Consumer<FetchAnswer> reply) {}

  private record Waiter(long offset, BooleanSupplier wanted, Runnable action) {}

  private final Incarnation process;
  private final Quorum quorum;
  private final ControllerNode node;
  private final LeaderAndEpoch leaderAndEpoch;
  private final Runnable resign;
  private final Lifetime lifetime;
  private final boolean commitReleasesFetches;
  private final long[] replicatedOffsets;
  private final long[] lastFetchesUs;
  private final Deque<Parked> parked = new ArrayDeque<>();
  private final Deque<Waiter> waiters = new ArrayDeque<>();
  private final Alarm linger;
  private final Alarm fetchExpiry;
  private final Alarm quorumCheck;
  private @Nullable ActiveController controller;

  /**
   * The newest entry, including records that are waiting out the linger time and are not in the log
   * yet.
   */
  private Entry newest;

  private long lingerEndUs = Micros.NEVER;
  private long busyUntilUs;

  QuorumLeader(Incarnation process, Quorum quorum, ControllerNode node, Runnable resign) {
    this.process = process;
    this.quorum = quorum;
    this.node = node;
    this.leaderAndEpoch = node.leaderAndEpoch;
    this.resign = resign;
    this.lifetime = new Lifetime(process.lifetime());
    this.commitReleasesFetches = quorum.cluster().has(ClusterTrait.COMMIT_RELEASES_FETCHES);
    this.replicatedOffsets = new long[quorum.size()];
    this.lastFetchesUs = new long[quorum.size()];
    this.linger = new Alarm(lifetime, this::flush);
    this.fetchExpiry = new Alarm(lifetime, this::expireFetches);
    this.quorumCheck = new Alarm(lifetime, this::checkQuorum);
    this.newest = node.log.last();
    Arrays.fill(lastFetchesUs, process.nowUs());
    if (quorum.cluster().has(ClusterTrait.CHECK_QUORUM)) {
      checkQuorum();
    }
  }

  /** Writes the LeaderChange record. Once that is committed, so is all before it. */
  void beginEpoch() {
    newest = new Entry(leaderAndEpoch.epoch(), newest.offset() + 1, newest.state());
    flush();
    whenCommitted(
        () -> true,
        () ->
            lifetime.after(
                process.workUs(ControlModel.ACTIVATION_TIME, 0), () -> newController().activate()));
  }

  void startWarm() {
    newController().startWarm();
  }

  private ActiveController newController() {
    controller = new ActiveController(process, quorum.cluster(), this);
    node.controllerPort.open(controller, process.lifetime());
    return controller;
  }

  void end() {
    lifetime.kill();
    node.controllerPort.close();
    while (!parked.isEmpty()) {
      parked.remove().reply().accept(new FetchAnswer(node.leaderAndEpoch, null));
    }
  }

  @Override
  public int epoch() {
    return leaderAndEpoch.epoch();
  }

  /**
   * Goes through this epoch's clock, so that a paused leader waits and a deposed one does nothing.
   */
  @Override
  public void onAdminRequest() {
    lifetime.after(
        0, () -> Optional.ofNullable(controller).ifPresent(ActiveController::serveAdmin));
  }

  /** Whether it is the active controller, and every change that it has made is committed. */
  boolean isAtRest() {
    return controller != null && state() == quorum.cluster().committed().state();
  }

  /** A clock for the active controller. Its timers are cancelled when this epoch ends. */
  Clock clock() {
    return lifetime;
  }

  /** The state with every write so far, committed or not. */
  ClusterState state() {
    return newest.state();
  }

  long endOffset() {
    return newest.offset();
  }

  /** The other voters, the most caught-up first. */
  List<Integer> successors() {
    return quorum.votersOtherThan(leaderAndEpoch.leader()).stream()
        .sorted(Comparator.comparingLong(voter -> -replicatedOffsets[voter]))
        .toList();
  }

  /**
   * Appends the records that lead to the state. If the state is unchanged, that is one NoOp record.
   */
  void append(ClusterState state) {
    long records = Math.max(1, state.records() - newest.state().records());
    newest = new Entry(leaderAndEpoch.epoch(), newest.offset() + records, state);
    busyUntilUs =
        process.finishUs(busyUntilUs, process.workUs((double) records, ControlModel.RECORD_TIME));
    lingerEndUs = Math.min(lingerEndUs, busyUntilUs + quorum.lingerUs);
    linger.setAt(Math.max(lingerEndUs, busyUntilUs));
  }

  /** Answers once every write so far is committed; if this epoch ends first, never. */
  <R> void replyWhenCommitted(Reply<R> reply, R answer) {
    whenCommitted(reply::isAwaited, () -> reply.accept(answer));
  }

  private void whenCommitted(BooleanSupplier wanted, Runnable action) {
    if (newest.offset() <= node.log.committed().offset()) {
      action.run();
    } else {
      // Without a quorum, requests whose callers have given up would pile up for ever.
      waiters.removeIf(waiter -> !waiter.wanted().getAsBoolean());
      waiters.add(new Waiter(newest.offset(), wanted, action));
    }
  }

  void onFetch(Fetch fetch, Consumer<FetchAnswer> reply) {
    Entry theirLast = fetch.log().last();
    if (fetch.voter() != Messages.NOBODY) {
      lastFetchesUs[fetch.voter()] = process.nowUs();
      // Only entries of this epoch count towards a majority.
      if (theirLast.epoch() == leaderAndEpoch.epoch()) {
        onReplicated(fetch.voter(), theirLast.offset());
      }
    }
    boolean missedCommit = fetch.log().committed().offset() < node.log.committed().offset();
    if (theirLast.isBehind(node.log.last()) || (commitReleasesFetches && missedCommit)) {
      reply.accept(new FetchAnswer(leaderAndEpoch, node.log));
    } else {
      parked.add(new Parked(process.nowUs() + FETCH_WAIT_US, node.log, reply));
      fetchExpiry.setNoLaterThan(process.nowUs() + FETCH_WAIT_US);
    }
  }

  private void flush() {
    lingerEndUs = Micros.NEVER;
    node.log = node.log.append(newest);
    releaseFetches();
    long offset = newest.offset();
    lifetime.after(
        process.workUs(ControlModel.FSYNC_TIME, 0),
        () -> onReplicated(leaderAndEpoch.leader(), offset));
  }

  private void onReplicated(int voter, long offset) {
    replicatedOffsets[voter] = Math.max(replicatedOffsets[voter], offset);
    MetadataLog log = node.log.commitUpTo(reachedByMajority(replicatedOffsets));
    if (log == node.log || log.committed().epoch() != leaderAndEpoch.epoch()) {
      return;
    }
    Commit commit = log.committed().asCommit();
    boolean changed = commit.state() != node.log.committed().state();
    node.log = log;
    quorum.cluster().committed().record(commit, process.node());
    if (changed) {
      quorum.push.send(process, commit);
    }
    if (commitReleasesFetches) {
      releaseFetches();
    }
    while (!waiters.isEmpty() && waiters.element().offset() <= commit.records()) {
      waiters.remove().action().run();
    }
  }

  private void releaseFetches() {
    FetchAnswer answer = new FetchAnswer(leaderAndEpoch, node.log);
    while (!parked.isEmpty()) {
      parked.remove().reply().accept(answer);
    }
    fetchExpiry.cancel();
  }

  /**
   * As in Kafka, a fetch that times out gets the response that was computed when it arrived, with
   * the high watermark of that time.
   */
  private void expireFetches() {
    while (!parked.isEmpty() && parked.element().expiresUs() <= process.nowUs()) {
      Parked fetch = parked.remove();
      fetch.reply().accept(new FetchAnswer(leaderAndEpoch, fetch.logOnArrival()));
    }
    if (!parked.isEmpty()) {
      fetchExpiry.setAt(parked.element().expiresUs());
    }
  }

  private void checkQuorum() {
    lastFetchesUs[leaderAndEpoch.leader()] = process.nowUs();
    long deadlineUs = reachedByMajority(lastFetchesUs) + quorum.fetchTimeoutUs * 3 / 2;
    if (deadlineUs <= process.nowUs()) {
      resign.run();
    } else {
      quorumCheck.setAt(deadlineUs);
    }
  }

  private long reachedByMajority(long[] byVoter) {
    long[] sorted = byVoter.clone();
    Arrays.sort(sorted);
    return sorted[sorted.length - quorum.majority()];
  }
}
