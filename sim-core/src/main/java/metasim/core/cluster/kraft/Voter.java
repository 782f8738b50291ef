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
 *   <li>CANDIDATE: LEADER with a majority. Having lost, it starts another election, in older
 *       versions after a time as BACKING_OFF.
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
    BACKING_OFF,
    LEADER
  }

  private final Incarnation process;
  private final Quorum quorum;
  private final ControllerNode node;
  private final int self;
  private final VoterLinks links;
  private final Alarm timeout;
  private final Alarm afterWrite;
  private Runnable pendingOnWrite = () -> {};
  private Role role = Role.UNATTACHED;
  private @Nullable QuorumLeader leaderState;
  private long diskFreeUs;
  private boolean hasFetched;

  private int rounds;
  private int grants;
  private int rejections;

  Voter(Incarnation process, Quorum quorum) {
    this.process = process;
    this.quorum = quorum;
    this.self = process.node().index();
    this.node = quorum.node(self);
    this.links = new VoterLinks(process, quorum, quorum.requestTimeoutUs);
    this.timeout = new Alarm(process.lifetime(), this::onTimeout);
    this.afterWrite = new Alarm(process.lifetime(), () -> pendingOnWrite.run());
    node.raftPort.open(this, process.lifetime());
  }

  /** For a warm start: becomes the leader or a follower at once, without an election. */
  void startWarm() {
    if (node.leader() == self) {
      node.votedFor = self;
      lead().startWarm();
    } else {
      becomeFollower(node.leaderAndEpoch);
      hasFetched = true;
    }
  }

  void start() {
    if (quorum.size() == 1) {
      becomeCandidate();
    } else if (node.leader() == self || node.leader() == NOBODY) {
      resign();
    } else {
      becomeFollower(node.leaderAndEpoch);
    }
  }

  Optional<QuorumLeader> leaderState() {
    return Optional.ofNullable(leaderState);
  }

  void onFetch(Fetch fetch, Consumer<FetchAnswer> reply) {
    if (leaderState != null && fetch.epoch() == node.epoch()) {
      leaderState.onFetch(fetch, reply);
    } else {
      reply.accept(new FetchAnswer(node.leaderAndEpoch, null));
    }
  }

  private void onVote(Vote vote, Consumer<VoteAnswer> reply) {
    learn(new LeaderAndEpoch(vote.epoch(), NOBODY));
    boolean granted = vote.epoch() == node.epoch() && agreesTo(vote);
    if (granted && !vote.preVote() && node.votedFor == NOBODY) {
      node.votedFor = vote.candidate();
      write();
      enter(Role.UNATTACHED);
      timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    }
    VoteAnswer answer = new VoteAnswer(node.leaderAndEpoch, granted);
    process.lifetime().at(process.finishUs(diskFreeUs, 0), () -> reply.accept(answer));
  }

  private boolean agreesTo(Vote vote) {
    boolean isUpToDate = !vote.lastEntry().isBehind(node.log.last());
    if (vote.preVote()) {
      return isUpToDate && role != Role.LEADER && !(role == Role.FOLLOWER && hasFetched);
    }
    return node.votedFor == NOBODY
        ? isUpToDate && node.leader() == NOBODY
        : node.votedFor == vote.candidate();
  }

  private void onBeginEpoch(LeaderAndEpoch leaderAndEpoch, Consumer<LeaderAndEpoch> reply) {
    learn(leaderAndEpoch);
    reply.accept(node.leaderAndEpoch);
  }

  private void onEndEpoch(LeaderAndEpoch leaderAndEpoch, int rank, Consumer<LeaderAndEpoch> reply) {
    learn(leaderAndEpoch);
    if (role == Role.FOLLOWER && node.leaderAndEpoch.equals(leaderAndEpoch)) {
      enter(Role.FOLLOWER);
      hasFetched = false;
      timeout.setAfter(quorum.successionBackoffUs(rank));
    }
    reply.accept(node.leaderAndEpoch);
  }

  /**
   * Takes in the epoch and leader that another voter reports. Returns whether they were newer than
   * its own.
   */
  private boolean learn(LeaderAndEpoch leaderAndEpoch) {
    boolean namesLeader = leaderAndEpoch.leader() != NOBODY && leaderAndEpoch.leader() != self;
    if (leaderAndEpoch.epoch() > node.epoch()) {
      node.votedFor = NOBODY;
    } else if (leaderAndEpoch.epoch() < node.epoch() || node.leader() != NOBODY || !namesLeader) {
      return false;
    }
    write();
    if (namesLeader) {
      becomeFollower(leaderAndEpoch);
    } else {
      becomeUnattached(leaderAndEpoch.epoch());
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
    if (role == Role.PROSPECTIVE || role == Role.CANDIDATE) {
      onRoundLost();
    } else {
      startElection();
    }
  }

  private void startElection() {
    if (quorum.cluster().has(ClusterTrait.PRE_VOTE)) {
      enter(Role.PROSPECTIVE);
      requestVotes();
    } else {
      becomeCandidate();
    }
  }

  private void onRoundLost() {
    if (role == Role.PROSPECTIVE && node.leader() != NOBODY) {
      becomeFollower(node.leaderAndEpoch);
    } else if (role == Role.PROSPECTIVE) {
      resign();
    } else if (quorum.cluster().has(ClusterTrait.NO_ELECTION_BACKOFF)) {
      startElection();
    } else {
      // Not through enter(): the votes that are still on their way can yet win this round.
      role = Role.BACKING_OFF;
      timeout.setAfter(quorum.electionBackoffUs(rounds, process.random()));
    }
  }

  private void becomeCandidate() {
    node.leaderAndEpoch = new LeaderAndEpoch(node.epoch() + 1, NOBODY);
    node.votedFor = self;
    rounds++;
    write();
    enter(Role.CANDIDATE);
    requestVotes();
  }

  private void requestVotes() {
    grants = 0;
    rejections = 0;

    timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    Vote vote = new Vote(self, node.epoch(), node.log.last(), role == Role.PROSPECTIVE);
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
    if (!learn(answer.leaderAndEpoch())) {
      count(answer.granted());
    }
  }

  /**
   * Counts one vote. A candidate cannot know that a voter is dead, so if the living ones split, the
   * election lasts until its timeout.
   */
  private void count(boolean granted) {
    if (granted && ++grants == quorum.majority()) {
      if (role == Role.PROSPECTIVE) {
        becomeCandidate();
      } else {
        becomeLeader();
      }
    } else if (!granted
        && ++rejections == quorum.size() - quorum.majority() + 1
        && (role == Role.PROSPECTIVE || !quorum.cluster().has(ClusterTrait.NO_ELECTION_BACKOFF))) {
      onRoundLost();
    }
  }

  private void becomeLeader() {
    LeaderAndEpoch leaderAndEpoch = new LeaderAndEpoch(node.epoch(), self);
    node.leaderAndEpoch = leaderAndEpoch;
    write();
    lead().beginEpoch();
    onceWritten(
        () -> {
          for (int other : quorum.votersOtherThan(self)) {
            links.<LeaderAndEpoch>callUntilAnswered(
                other, (voter, reply) -> voter.onBeginEpoch(leaderAndEpoch, reply), this::learn);
          }
        });
  }

  private QuorumLeader lead() {
    enter(Role.LEADER);
    timeout.cancel();
    rounds = 0;
    leaderState = new QuorumLeader(process, quorum, node, this::resign);
    return leaderState;
  }

  /**
   * Becomes UNATTACHED in the same epoch. A leader first sends EndQuorumEpoch, which ranks its
   * successors.
   */
  private void resign() {
    process.emit(new AvailabilityEvent.ControllerChanged(false));
    LeaderAndEpoch ended = node.leaderAndEpoch;
    List<Integer> successors = leaderState().map(QuorumLeader::successors).orElse(List.of());
    becomeUnattached(ended.epoch());
    timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    for (int successor : successors) {
      int rank = successors.indexOf(successor);
      links.<LeaderAndEpoch>callUntilAnswered(
          successor, (voter, reply) -> voter.onEndEpoch(ended, rank, reply), this::learn);
    }
  }

  private void becomeUnattached(int epoch) {
    // Keep an election timer that is already running. Otherwise a candidate that cannot win would
    // reset it with each new epoch, and nobody else would ever run.
    if (role == Role.FOLLOWER || role == Role.LEADER) {
      timeout.setAfter(quorum.electionTimeoutUs(process.random()));
    }
    node.leaderAndEpoch = new LeaderAndEpoch(epoch, NOBODY);
    enter(Role.UNATTACHED);
  }

  private void becomeFollower(LeaderAndEpoch leaderAndEpoch) {
    node.leaderAndEpoch = leaderAndEpoch;
    enter(Role.FOLLOWER);
    hasFetched = false;
    rounds = 0;
    timeout.setAfter(quorum.fetchTimeoutUs);
    onceWritten(this::fetch);
    if (process.isStopping()) {
      process.lifetime().after(0, process::exit);
    }
  }

  private void fetch() {
    Fetch fetch = new Fetch(self, node.epoch(), node.log);
    links.<FetchAnswer>callUntilAnswered(
        node.leader(), (voter, reply) -> voter.onFetch(fetch, reply), this::onFetchAnswer);
  }

  private void onFetchAnswer(FetchAnswer answer) {
    if (learn(answer.leaderAndEpoch())) {
      return;
    }
    MetadataLog leaderLog = answer.log();
    if (leaderLog == null) {
      links.backOff(node.leader());
    } else {
      hasFetched = true;
      timeout.setAfter(quorum.fetchTimeoutUs);
      if (node.log.last().isBehind(leaderLog.last())) {
        write();
      }
      node.log = node.log.follow(leaderLog);
    }
    onceWritten(this::fetch);
  }

  /** Changes role, and abandons the previous role's requests. */
  private void enter(Role next) {
    role = next;
    links.abandonAll();
    afterWrite.cancel();
    if (leaderState != null) {
      leaderState.end();
      leaderState = null;
    }
  }

  private void write() {
    diskFreeUs = process.finishUs(diskFreeUs, process.workUs(ControlModel.FSYNC_TIME, 0));
  }

  private void onceWritten(Runnable action) {
    pendingOnWrite = action;
    afterWrite.setAt(diskFreeUs);
  }

  /**
   * A follower exits at once. A leader resigns, and stays for a while to vote for its successor.
   */
  @Override
  public void shutDown() {
    if (role == Role.FOLLOWER || quorum.size() == 1) {
      process.exit();
    } else {
      resign();
      process.lifetime().after(SHUTDOWN_US_MAX, process::exit);
    }
  }

  @Override
  public void onDeath() {
    enter(Role.UNATTACHED);
    node.raftPort.close();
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
