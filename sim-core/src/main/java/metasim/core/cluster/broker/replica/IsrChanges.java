package metasim.core.cluster.broker.replica;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.metadata.PartitionState;
import metasim.core.protocol.IsrProposal;
import org.jspecify.annotations.Nullable;

/** A leader's requests to change its ISR, one at a time, as in Kafka's AlterPartitionManager. */
final class IsrChanges {
  private final ReplicaManager manager;
  private final LeaderReplica leader;
  private final Replica replica;
  private @Nullable List<Integer> proposed;

  IsrChanges(ReplicaManager manager, LeaderReplica leader, Replica replica) {
    this.manager = manager;
    this.leader = leader;
    this.replica = replica;
  }

  boolean isPending() {
    return proposed != null;
  }

  /** The replica has a new state, which makes an earlier proposal void. */
  void forget() {
    proposed = null;
  }

  /**
   * Kafka's maximal ISR: writes wait for a follower as soon as its addition is proposed, and until
   * its removal is confirmed.
   */
  boolean awaits(Follower follower) {
    return replica.state().isr().contains(follower.id)
        || (proposed != null && proposed.contains(follower.id));
  }

  void expand() {
    for (Follower follower : leader.followers().all()) {
      if (follower.streaming
          && !awaits(follower)
          && manager.process().cache().brokers().find(follower.id) != null) {
        List<Integer> isr = new ArrayList<>(replica.state().isr());
        isr.add(follower.id);
        propose(isr);
      }
    }
  }

  void shrink(long endOffset, long lastCaughtUpAllowedUs) {
    List<Integer> isr = new ArrayList<>(replica.state().isr());
    for (Follower follower : leader.followers().all()) {
      if (follower.isOutOfSync(endOffset, lastCaughtUpAllowedUs)) {
        isr.remove(Integer.valueOf(follower.id));
      }
    }
    if (isr.size() < replica.state().isr().size()) {
      propose(isr);
    }
  }

  private void propose(List<Integer> isr) {
    BrokerProcess process = manager.process();
    if (proposed != null || !process.lifetime().isRunning()) {
      return;
    }
    PartitionState known = replica.state();
    proposed = List.copyOf(isr);
    process
        .controller()
        .alterIsr(
            new IsrProposal(replica.partition(), known, proposed),
            answer -> process.lifetime().run(() -> handleAnswer(known, answer)));
  }

  private void handleAnswer(PartitionState known, Optional<PartitionState> answer) {
    if (leader.hasResigned() || !replica.state().equals(known)) {
      return;
    }
    if (answer.isPresent() && leader.leadsIn(answer.get())) {
      replica.setState(answer.get());
      leader.applyState();
    } else {
      // The follower's next fetch, or the next lag check, makes the next attempt.
      manager.process().lifetime().after(manager.rules().fetchWaitUs(), () -> withdraw(known));
    }
  }

  private void withdraw(PartitionState known) {
    if (replica.state().equals(known)) {
      proposed = null;
      leader.review();
    }
  }
}
