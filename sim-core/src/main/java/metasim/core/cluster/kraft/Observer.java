package metasim.core.cluster.kraft;

import static metasim.core.cluster.kraft.Messages.NOBODY;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.kraft.Messages.Fetch;
import metasim.core.cluster.kraft.Messages.FetchAnswer;
import metasim.core.cluster.kraft.Messages.LeaderAndEpoch;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;

/**
 * A broker's replica of the metadata log. Nobody tells it of a new leader: when a fetch fails, it
 * asks voters at random, the old leader among them.
 */
final class Observer {
  private final Incarnation process;
  private final Quorum quorum;
  private final VoterLinks links;
  private final Consumer<Commit> onCommit;
  private LeaderAndEpoch leaderAndEpoch = new LeaderAndEpoch(0, NOBODY);
  private MetadataLog log = MetadataLog.EMPTY;

  Observer(Incarnation process, Quorum quorum, Consumer<Commit> onCommit) {
    this.process = process;
    this.quorum = quorum;
    this.links =
        new VoterLinks(process, quorum, Math.min(quorum.requestTimeoutUs, quorum.fetchTimeoutUs));
    this.onCommit = onCommit;
  }

  void startWarm(LeaderAndEpoch initial, MetadataLog initialLog) {
    leaderAndEpoch = initial;
    log = initialLog;
    fetchFrom(leaderAndEpoch.leader());
  }

  /** Looks for the leader, by fetching from a random voter whose retry backoff is over. */
  void search() {
    List<Integer> ready = quorum.votersOtherThan(NOBODY).stream().filter(links::isReady).toList();
    if (ready.isEmpty()) {
      process.lifetime().after(quorum.retryBackoffUs, this::search);
    } else {
      fetchFrom(process.random().pick(ready));
    }
  }

  Optional<Port<ActiveController>> knownController() {
    return leaderAndEpoch.leader() == NOBODY
        ? Optional.empty()
        : Optional.of(quorum.node(leaderAndEpoch.leader()).controllerPort);
  }

  private void fetchFrom(int voter) {
    Fetch fetch = new Fetch(NOBODY, leaderAndEpoch.epoch(), log);
    links.call(voter, (peer, reply) -> peer.onFetch(fetch, reply), this::onAnswer, this::search);
  }

  private void onAnswer(FetchAnswer answer) {
    LeaderAndEpoch told = answer.leaderAndEpoch();
    boolean isNewer =
        told.epoch() > leaderAndEpoch.epoch()
            || (told.epoch() == leaderAndEpoch.epoch() && leaderAndEpoch.leader() == NOBODY);
    if (isNewer) {
      leaderAndEpoch = told;
    }
    MetadataLog leaderLog = answer.log();
    if (leaderLog != null) {
      long knownOffset = log.committed().offset();
      log = log.follow(leaderLog);
      if (log.committed().offset() > knownOffset) {
        onCommit.accept(log.committed().asCommit());
      }
    }
    if (leaderLog != null || (isNewer && leaderAndEpoch.leader() != NOBODY)) {
      fetchFrom(leaderAndEpoch.leader());
    } else {
      process.lifetime().after(quorum.retryBackoffUs, this::search);
    }
  }
}
