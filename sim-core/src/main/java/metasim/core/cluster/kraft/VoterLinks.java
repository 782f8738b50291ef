package metasim.core.cluster.kraft;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.kernel.Micros;

/** A Raft replica's connection to each voter, with the backoff after a failure. */
final class VoterLinks {
  private static final long RECONNECT_US = 50 * Micros.MILLISECOND;
  private static final long RECONNECT_US_MAX = 500 * Micros.MILLISECOND;

  private final Incarnation process;
  private final Quorum quorum;
  private final List<Peer> peers;
  private final long timeoutUs;

  VoterLinks(Incarnation process, Quorum quorum, long timeoutUs) {
    this.process = process;
    this.quorum = quorum;
    this.timeoutUs = timeoutUs;
    this.peers = IntStream.range(0, quorum.size()).mapToObj(Peer::new).toList();
  }

  /** Sends the request once the voter's backoff is over, in place of any other to that voter. */
  <R> void call(
      int voter, Link.Request<Voter, R> request, Consumer<R> onAnswer, Runnable onFailure) {
    Peer peer = peers.get(voter);
    peer.abandon();
    if (isReady(voter)) {
      peer.send(request, onAnswer, onFailure);
    } else {
      peer.postponed = () -> peer.send(request, onAnswer, onFailure);
      peer.backoff.setAt(peer.readyUs);
    }
  }

  <R> void callUntilAnswered(int voter, Link.Request<Voter, R> request, Consumer<R> onAnswer) {
    call(voter, request, onAnswer, () -> callUntilAnswered(voter, request, onAnswer));
  }

  boolean isReady(int voter) {
    return peers.get(voter).readyUs <= process.nowUs();
  }

  /** Sends the voter nothing until the retry backoff is over. */
  void backOff(int voter) {
    peers.get(voter).readyUs = process.nowUs() + quorum.retryBackoffUs;
  }

  void abandonAll() {
    peers.forEach(Peer::abandon);
  }

  private final class Peer {
    private final int voter;
    private final Link link = new Link(process);
    private Runnable postponed = () -> {};
    private final Alarm backoff = new Alarm(process.lifetime(), () -> this.postponed.run());
    private long readyUs;
    private long reconnectUs = RECONNECT_US;

    Peer(int voter) {
      this.voter = voter;
    }

    <R> void send(Link.Request<Voter, R> request, Consumer<R> onAnswer, Runnable onFailure) {
      link.call(
          quorum.node(voter).raftPort,
          timeoutUs,
          request,
          answer -> {
            reconnectUs = RECONNECT_US;
            onAnswer.accept(answer);
          },
          () -> {
            long jitteredUs = (long) (reconnectUs * process.random().nextDouble(0.8, 1.2));
            readyUs = process.nowUs() + Math.max(quorum.retryBackoffUs, jitteredUs);
            reconnectUs = Math.min(2 * reconnectUs, RECONNECT_US_MAX);
            onFailure.run();
          });
    }

    void abandon() {
      link.abandon();
      backoff.cancel();
    }
  }
}
