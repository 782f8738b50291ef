package metasim.core.cluster.kraft;

import static metasim.core.cluster.kraft.Messages.NOBODY;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import metasim.core.cluster.kraft.Messages.Fetch;
import metasim.core.cluster.kraft.Messages.FetchAnswer;
import metasim.core.cluster.kraft.Messages.LeaderAndEpoch;
import metasim.core.cluster.kraft.Messages.Vote;
import metasim.core.cluster.kraft.Messages.VoteAnswer;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Program;
import metasim.core.event.AvailabilityEvent;
import metasim.core.event.ClusterEvent;
import metasim.core.kernel.Micros;
import metasim.core.model.ControlModel;
import metasim.core.settings.ClusterTrait;
import org.jspecify.annotations.Nullable;

/**
 * A KRaft controller's part in elections, as in KafkaRaftClient. Its role changes so:
 *
 * <ul>
 *   <li>FOLLOWER or UNATTACHED, on its timeout: PROSPECTIVE with pre-vote, else CANDIDATE.
 *   <li>PROSPECTIVE: CANDIDATE if a majority would vote for it; else back to what it was.
 *   <li>CANDIDATE: LEADER with a majority; on its timeout, it stands again.
 *   <li>LEADER: UNATTACHED on resigning.
 *   <li>Any role: FOLLOWER on hearing of a new leader; UNATTACHED on hearing of a higher epoch.
 * </ul>
 */
final class Voter implements Program {
  private static final long SHUTDOWN_US_MAX = 5 * Micros.SECOND;

  private enum Role {
    UNATTACHED,
    FOLLOWER,
    PROSPECTIVE,
    CANDIDATE,
    LEADER
  }

  private final Incarnation process;
  private final Quorum quorum;
  private final ControllerNode seat;
  private final int self;
  private final VoterLinks links;
  private final Alarm timeout;
  private final Alarm afterWrite;
  private Runnable pendingOnWrite = () -> {};
  private Role role = Role.UNATTACHED;
  private @Nullable QuorumLeader leadership;
  private long diskFreeUs;
  private boolean hasFetched;
  private boolean backingOff;
  private int rounds;
  private int grants;
  private int refusals;

  Voter(Incarnation process, Quorum quorum, ControllerNode seat) {
    this.process = process;
    this.quorum = quorum;
    this.seat = seat;
    this.self = seat.node.index();
    this.links = new VoterLinks(process, quorum, quorum.requestTimeoutUs);
    this.timeout = new Alarm(process.lifetime(), this::onTimeout);
    this.afterWrite = new Alarm(process.lifetime(), () -> pendingOnWrite.run());
    seat.raftPort.open(this, process.lifetime());
  }

  /** Takes up the role that its disk gives it, as if it had had it since long before the run. */
  void startWarm() {
    if (seat.term.leader() == self) {
      seat.votedFor = self;
      lead().startWarm();
    } else {
      becomeFollower(seat.term);
      hasFetched = true;
    }
  }

  void start() {
    if (quorum.size() == 1) {
      becomeCandidate();
    } else if (seat.term.leader() == self || seat.term.leader() == NOBODY) {
      resign();
    } else {
      becomeFollower(seat.term);
    }
  }

  Optional<QuorumLeader> leadership() {
    return Optional.ofNullable(leadership);
  }

  void onFetch(Fetch fetch, Consumer<FetchAnswer> reply) {
    if (leadership != null && fetch.epoch() == seat.term.epoch()) {
      leadership.onFetch(fetch, reply);
    } else {
      reply.accept(new FetchAnswer(seat.term, null));
    }
  }

  private void onVote(Vote vote, Consumer<VoteAnswer> reply) {
    learn(new LeaderAndEpoch(vote.epoch(), NOBODY));
    boolean granted = vote.epoch() == seat.term.epoch() && agreesTo(vote);
    if (granted && !vote.preVote() && seat.votedFor == NOBODY) {
      seat.votedFor = vote.candidate();
      write();
      enter(Role.UNATTACHED);
      timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    }
    VoteAnswer answer = new VoteAnswer(seat.term, granted);
    process.lifetime().at(process.finishUs(diskFreeUs, 0), () -> reply.accept(answer));
  }

  private boolean agreesTo(Vote vote) {
    boolean isUpToDate = !vote.lastEntry().isBehind(seat.log.last());
    if (vote.preVote()) {
      return isUpToDate && role != Role.LEADER && !(role == Role.FOLLOWER && hasFetched);
    }
    return seat.votedFor == NOBODY
        ? isUpToDate && seat.term.leader() == NOBODY
        : seat.votedFor == vote.candidate();
  }

  private void onBeginEpoch(LeaderAndEpoch term, Consumer<LeaderAndEpoch> reply) {
    learn(term);
    reply.accept(seat.term);
  }

  private void onEndEpoch(LeaderAndEpoch term, int rank, Consumer<LeaderAndEpoch> reply) {
    learn(term);
    if (role == Role.FOLLOWER && seat.term.equals(term)) {
      enter(Role.FOLLOWER);
      hasFetched = false;
      timeout.setAfter(quorum.successionBackoffUs(rank));
    }
    reply.accept(seat.term);
  }

  /** Acts on what another voter knows. Returns whether that was news. */
  private boolean learn(LeaderAndEpoch term) {
    boolean namesLeader = term.leader() != NOBODY && term.leader() != self;
    if (term.epoch() > seat.term.epoch()) {
      seat.votedFor = NOBODY;
    } else if (term.epoch() < seat.term.epoch() || seat.term.leader() != NOBODY || !namesLeader) {
      return false;
    }
    write();
    if (namesLeader) {
      becomeFollower(term);
    } else {
      becomeUnattached(term.epoch());
    }
    return true;
  }

  private void onTimeout() {
    if (process.isStopping()) {
      return;
    }
    if (role == Role.FOLLOWER) {
      process.emit(new ClusterEvent.ElectionStarted());
    }
    if (role == Role.PROSPECTIVE || (role == Role.CANDIDATE && !backingOff)) {
      onRoundLost();
    } else {
      stand();
    }
  }

  private void stand() {
    if (quorum.site().has(ClusterTrait.PRE_VOTE)) {
      enter(Role.PROSPECTIVE);
      canvass();
    } else {
      becomeCandidate();
    }
  }

  private void onRoundLost() {
    if (role == Role.PROSPECTIVE && seat.term.leader() != NOBODY) {
      becomeFollower(seat.term);
    } else if (role == Role.PROSPECTIVE) {
      resign();
    } else if (quorum.site().has(ClusterTrait.NO_ELECTION_BACKOFF)) {
      stand();
    } else {
      backingOff = true;
      timeout.setAfter(quorum.electionBackoffUs(rounds, process.random()));
    }
  }

  private void becomeCandidate() {
    seat.term = new LeaderAndEpoch(seat.term.epoch() + 1, NOBODY);
    seat.votedFor = self;
    rounds++;
    write();
    enter(Role.CANDIDATE);
    canvass();
  }

  private void canvass() {
    grants = 0;
    refusals = 0;
    backingOff = false;
    timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    Vote vote = new Vote(self, seat.term.epoch(), seat.log.last(), role == Role.PROSPECTIVE);
    onceWritten(
        () -> {
          for (int other : quorum.votersOtherThan(self)) {
            links.<VoteAnswer>callUntilAnswered(
                other, (voter, reply) -> voter.onVote(vote, reply), this::onVoteAnswer);
          }
          count(true);
        });
  }

  private void onVoteAnswer(VoteAnswer answer) {
    if (!learn(answer.term())) {
      count(answer.granted());
    }
  }

  /** A dead voter might still answer, so a split among the others lasts until the timeout. */
  private void count(boolean granted) {
    if (granted && ++grants == quorum.majority()) {
      if (role == Role.PROSPECTIVE) {
        becomeCandidate();
      } else {
        becomeLeader();
      }
    } else if (!granted
        && ++refusals == quorum.size() - quorum.majority() + 1
        && (role == Role.PROSPECTIVE || !quorum.site().has(ClusterTrait.NO_ELECTION_BACKOFF))) {
      onRoundLost();
    }
  }

  private void becomeLeader() {
    LeaderAndEpoch term = new LeaderAndEpoch(seat.term.epoch(), self);
    seat.term = term;
    write();
    lead().beginEpoch();
    onceWritten(
        () -> {
          for (int other : quorum.votersOtherThan(self)) {
            links.<LeaderAndEpoch>callUntilAnswered(
                other, (voter, reply) -> voter.onBeginEpoch(term, reply), this::learn);
          }
        });
  }

  private QuorumLeader lead() {
    enter(Role.LEADER);
    timeout.cancel();
    rounds = 0;
    leadership = new QuorumLeader(process, quorum, seat, this::resign);
    return leadership;
  }

  /** Waits, with no leader, for one to turn up. A leader first names its successors. */
  private void resign() {
    process.emit(new AvailabilityEvent.ControllerChanged(false));
    LeaderAndEpoch ended = seat.term;
    List<Integer> successors = leadership().map(QuorumLeader::successors).orElse(List.of());
    becomeUnattached(ended.epoch());
    timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    for (int successor : successors) {
      int rank = successors.indexOf(successor);
      links.<LeaderAndEpoch>callUntilAnswered(
          successor, (voter, reply) -> voter.onEndEpoch(ended, rank, reply), this::learn);
    }
  }

  private void becomeUnattached(int epoch) {
    // A running election timer is kept, or a candidate that cannot win would hold off all others.
    if (role == Role.FOLLOWER || role == Role.LEADER) {
      timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    }
    seat.term = new LeaderAndEpoch(epoch, NOBODY);
    enter(Role.UNATTACHED);
  }

  private void becomeFollower(LeaderAndEpoch term) {
    seat.term = term;
    enter(Role.FOLLOWER);
    hasFetched = false;
    rounds = 0;
    timeout.setAfter(quorum.fetchTimeoutUs);
    onceWritten(this::fetch);
    if (process.isStopping()) {
      process.lifetime().after(0, this::exit);
    }
  }

  private void fetch() {
    Fetch fetch = new Fetch(self, seat.term.epoch(), seat.log);
    links.<FetchAnswer>callUntilAnswered(
        seat.term.leader(), (voter, reply) -> voter.onFetch(fetch, reply), this::onFetchAnswer);
  }

  private void onFetchAnswer(FetchAnswer answer) {
    if (learn(answer.term())) {
      return;
    }
    MetadataLog leadersLog = answer.log();
    if (leadersLog == null) {
      links.backOff(seat.term.leader());
    } else {
      hasFetched = true;
      timeout.setAfter(quorum.fetchTimeoutUs);
      if (seat.log.last().isBehind(leadersLog.last())) {
        write();
      }
      seat.log = seat.log.follow(leadersLog);
    }
    onceWritten(this::fetch);
  }

  /** Drops all that the last role had under way. */
  private void enter(Role next) {
    role = next;
    links.abandonAll();
    afterWrite.cancel();
    if (leadership != null) {
      leadership.end();
      leadership = null;
    }
  }

  private void write() {
    diskFreeUs = process.finishUs(diskFreeUs, process.workUs(ControlModel.FSYNC_TIME, 0));
  }

  private void onceWritten(Runnable action) {
    pendingOnWrite = action;
    afterWrite.setAt(diskFreeUs);
  }

  /** A leader stays to vote for its successor. */
  @Override
  public void shutDown() {
    if (role == Role.FOLLOWER || quorum.size() == 1) {
      exit();
    } else {
      resign();
      process.lifetime().after(SHUTDOWN_US_MAX, this::exit);
    }
  }

  private void exit() {
    process.exit(ClusterEvent.StopReason.SHUT_DOWN);
  }

  @Override
  public void onDeath() {
    enter(Role.UNATTACHED);
    seat.raftPort.close();
  }

  @Override
  public boolean isUp() {
    return role == Role.LEADER || (role == Role.FOLLOWER && hasFetched);
  }

  @Override
  public boolean isCaughtUp() {
    return isUp();
  }
}
