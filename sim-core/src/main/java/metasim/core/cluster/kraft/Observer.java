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
  private LeaderAndEpoch term = new LeaderAndEpoch(0, NOBODY);
  private MetadataLog log = MetadataLog.EMPTY;

  Observer(Incarnation process, Quorum quorum, Consumer<Commit> onCommit) {
    this.process = process;
    this.quorum = quorum;
    this.links =
        new VoterLinks(process, quorum, Math.min(quorum.requestTimeoutUs, quorum.fetchTimeoutUs));
    this.onCommit = onCommit;
  }

  void startWarm(LeaderAndEpoch settledTerm, MetadataLog settledLog) {
    term = settledTerm;
    log = settledLog;
    fetchFrom(term.leader());
  }

  /** Fetches from any voter that is not being backed off from. */
  void search() {
    List<Integer> ready = quorum.votersOtherThan(NOBODY).stream().filter(links::isReady).toList();
    if (ready.isEmpty()) {
      process.lifetime().after(quorum.retryBackoffUs, this::search);
    } else {
      fetchFrom(process.random().pick(ready));
    }
  }

  Optional<Port<ActiveController>> knownController() {
    return term.leader() == NOBODY
        ? Optional.empty()
        : Optional.of(quorum.controllerPort(term.leader()));
  }

  private void fetchFrom(int voter) {
    Fetch fetch = new Fetch(NOBODY, term.epoch(), log);
    links.call(voter, (peer, reply) -> peer.onFetch(fetch, reply), this::onAnswer, this::search);
  }

  private void onAnswer(FetchAnswer answer) {
    LeaderAndEpoch told = answer.term();
    boolean isNews =
        told.epoch() > term.epoch() || (told.epoch() == term.epoch() && term.leader() == NOBODY);
    if (isNews) {
      term = told;
    }
    MetadataLog leadersLog = answer.log();
    if (leadersLog != null) {
      long knownOffset = log.committed().offset();
      log = log.follow(leadersLog);
      if (log.committed().offset() > knownOffset) {
        onCommit.accept(log.committed().asCommit());
      }
    }
    if (leadersLog != null || (isNews && term.leader() != NOBODY)) {
      fetchFrom(term.leader());
    } else {
      process.lifetime().after(quorum.retryBackoffUs, this::search);
    }
  }
}
