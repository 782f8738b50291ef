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
final class QuorumLeader {
  private static final long FETCH_WAIT_US = 500 * Micros.MILLISECOND;

  private record Parked(long expiresUs, MetadataLog logOnArrival, Consumer<FetchAnswer> reply) {}

  private record Waiter(long offset, BooleanSupplier wanted, Runnable action) {}

  private final Incarnation process;
  private final Quorum quorum;
  private final ControllerNode seat;
  private final LeaderAndEpoch term;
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

  /** The last entry, counting what lingers and is not in the log yet. */
  private Entry newest;

  private long lingerEndUs = Micros.NEVER;
  private long busyUntilUs;

  QuorumLeader(Incarnation process, Quorum quorum, ControllerNode seat, Runnable resign) {
    this.process = process;
    this.quorum = quorum;
    this.seat = seat;
    this.term = seat.term;
    this.resign = resign;
    this.lifetime = new Lifetime(process.lifetime());
    this.commitReleasesFetches = quorum.site().has(ClusterTrait.COMMIT_RELEASES_FETCHES);
    this.replicatedOffsets = new long[quorum.size()];
    this.lastFetchesUs = new long[quorum.size()];
    this.linger = new Alarm(lifetime, this::flush);
    this.fetchExpiry = new Alarm(lifetime, this::expireFetches);
    this.quorumCheck = new Alarm(lifetime, this::checkQuorum);
    this.newest = seat.log.last();
    Arrays.fill(lastFetchesUs, process.nowUs());
    if (quorum.site().has(ClusterTrait.CHECK_QUORUM)) {
      checkQuorum();
    }
  }

  /** Writes the LeaderChange record. Once that is committed, so is all before it. */
  void beginEpoch() {
    newest = new Entry(term.epoch(), newest.offset() + 1, newest.state());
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
    controller = new ActiveController(process, quorum.site(), this);
    seat.controllerPort.open(controller, process.lifetime());
    return controller;
  }

  void end() {
    lifetime.kill();
    seat.controllerPort.close();
    while (!parked.isEmpty()) {
      parked.remove().reply().accept(new FetchAnswer(seat.term, null));
    }
  }

  int epoch() {
    return term.epoch();
  }

  /** Ends with the epoch, and with it all that was set on it. */
  Clock clock() {
    return lifetime;
  }

  Optional<ActiveController> controller() {
    return Optional.ofNullable(controller);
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
    return quorum.votersOtherThan(term.leader()).stream()
        .sorted(Comparator.comparingLong(voter -> -replicatedOffsets[voter]))
        .toList();
  }

  /** Writes the records that lead to the state or, if it is the present one, a NoOp. */
  void append(ClusterState state) {
    long records = Math.max(1, state.records() - newest.state().records());
    newest = new Entry(term.epoch(), newest.offset() + records, state);
    double recordUs = process.world().model().micros(ControlModel.RECORD_TIME);
    busyUntilUs = process.finishUs(busyUntilUs, process.workUs(records * recordUs));
    lingerEndUs = Math.min(lingerEndUs, busyUntilUs + quorum.lingerUs);
    linger.setAt(Math.max(lingerEndUs, busyUntilUs));
  }

  /** Answers once every write so far is committed; if this epoch ends first, never. */
  <R> void replyWhenCommitted(Reply<R> reply, R answer) {
    whenCommitted(reply::isAwaited, () -> reply.accept(answer));
  }

  private void whenCommitted(BooleanSupplier wanted, Runnable action) {
    if (newest.offset() <= seat.log.committed().offset()) {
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
      if (theirLast.epoch() == term.epoch()) {
        onReplicated(fetch.voter(), theirLast.offset());
      }
    }
    boolean missedCommit = fetch.log().committed().offset() < seat.log.committed().offset();
    if (theirLast.isBehind(seat.log.last()) || (commitReleasesFetches && missedCommit)) {
      reply.accept(new FetchAnswer(term, seat.log));
    } else {
      parked.add(new Parked(process.nowUs() + FETCH_WAIT_US, seat.log, reply));
      fetchExpiry.setNoLaterThan(process.nowUs() + FETCH_WAIT_US);
    }
  }

  private void flush() {
    lingerEndUs = Micros.NEVER;
    seat.log = seat.log.append(newest);
    releaseFetches();
    long offset = newest.offset();
    lifetime.after(
        process.workUs(ControlModel.FSYNC_TIME, 0), () -> onReplicated(term.leader(), offset));
  }

  private void onReplicated(int voter, long offset) {
    replicatedOffsets[voter] = Math.max(replicatedOffsets[voter], offset);
    MetadataLog log = seat.log.commitUpTo(reachedByMajority(replicatedOffsets));
    if (log == seat.log || log.committed().epoch() != term.epoch()) {
      return;
    }
    Commit commit = log.committed().asCommit();
    boolean changed = commit.state() != seat.log.committed().state();
    seat.log = log;
    quorum.site().committed().record(commit, seat.node);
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
    FetchAnswer answer = new FetchAnswer(term, seat.log);
    while (!parked.isEmpty()) {
      parked.remove().reply().accept(answer);
    }
    fetchExpiry.cancel();
  }

  /** An expired fetch gets the answer that was worked out on its arrival, old commit and all. */
  private void expireFetches() {
    while (!parked.isEmpty() && parked.element().expiresUs() <= process.nowUs()) {
      Parked fetch = parked.remove();
      fetch.reply().accept(new FetchAnswer(term, fetch.logOnArrival()));
    }
    if (!parked.isEmpty()) {
      fetchExpiry.setAt(parked.element().expiresUs());
    }
  }

  private void checkQuorum() {
    lastFetchesUs[term.leader()] = process.nowUs();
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
