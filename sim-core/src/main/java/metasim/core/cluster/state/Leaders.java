package metasim.core.cluster.state;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.IsrProposal;

/** How leaders and ISRs follow the coming and going of brokers. */
public final class Leaders {
  private Leaders() {}

  /** Takes the broker out of every ISR, and finds other leaders for what it led. */
  public static void evict(MetadataDelta delta, int brokerId) {
    evictions(delta, brokerId).forEach(PartitionChange::apply);
  }

  /** Takes the broker out of every ISR, and leaves the partitions that it led without a leader. */
  public static void evictWithoutElection(MetadataDelta delta, int brokerId) {
    evictions(delta, brokerId).forEach(change -> change.withoutElection().apply());
  }

  /**
   * For a controlled shutdown: like {@link #evict}, but the broker keeps the partitions that no
   * other can lead. Returns how many of those have more than one replica.
   */
  public static int handOver(MetadataDelta delta, int brokerId) {
    int kept = 0;
    for (PartitionChange change : evictions(delta, brokerId)) {
      PartitionState before = change.before();
      if (before.isr().stream().anyMatch(delta::isActive)) {
        change.apply();
      } else if (before.leader() == brokerId && before.replicas().size() > 1) {
        kept++;
      }
    }
    return kept;
  }

  /** Gives a leader to each partition that has no live one, where there is a candidate. */
  public static void electForOffline(MetadataDelta delta) {
    for (PartitionChange change : delta.select(partition -> !delta.isLive(partition.leader()))) {
      if (change.keepInIsr(delta::isLive).findsLeader()) {
        change.apply();
      }
    }
  }

  /**
   * KIP-966: a broker that did not stop cleanly may have lost records, so it is taken off every
   * list of eligible leader replicas.
   */
  public static void removeFromElr(MetadataDelta delta, int brokerId) {
    for (TopicPartition name : delta.partitionsWithEligibleLeaders()) {
      EligibleLeaders eligible = delta.eligibleLeaders(name);
      List<Integer> others = PartitionChange.only(eligible.replicas(), id -> id != brokerId);
      delta.setEligibleLeaders(name, new EligibleLeaders(others, eligible.lastLeader()));
    }
    electForOffline(delta);
  }

  public static boolean lacksPreferredLeader(PartitionState partition) {
    return partition.leader() != preferredLeader(partition);
  }

  public static int preferredLeader(PartitionState partition) {
    return partition.replicas().get(0);
  }

  /**
   * Moves up to {@code limit} partitions back to their preferred leaders, if those are among the
   * given brokers. Returns how many it moved.
   */
  public static int electPreferred(MetadataDelta delta, IntPredicate brokers, int limit) {
    List<PartitionChange> changes =
        preferredElections(delta).stream()
            .filter(change -> brokers.test(preferredLeader(change.before())))
            .limit(limit)
            .toList();
    changes.forEach(PartitionChange::apply);
    return changes.size();
  }

  /** AlterPartition. Returns the partition's new state, or nothing if the proposal is refused. */
  public static Optional<PartitionState> alterIsr(
      MetadataDelta delta, int leader, IsrProposal proposal) {
    PartitionState current = delta.partition(proposal.partition());
    if (current == null
        || current.leader() != leader
        || current.partitionEpoch() != proposal.known().partitionEpoch()
        || !current.replicas().containsAll(proposal.isr())
        || !proposal.isr().stream().allMatch(id -> id == leader || delta.isActive(id))) {
      return Optional.empty();
    }
    return Optional.of(
        new PartitionChange(delta, proposal.partition()).acceptProposedIsr(proposal.isr()).apply());
  }

  static List<PartitionChange> preferredElections(MetadataDelta delta) {
    List<PartitionChange> changes =
        delta.select(
            partition ->
                lacksPreferredLeader(partition)
                    && partition.isr().contains(preferredLeader(partition))
                    && delta.isActive(preferredLeader(partition)));
    changes.forEach(change -> change.prefer(preferredLeader(change.before())));
    return changes;
  }

  private static List<PartitionChange> evictions(MetadataDelta delta, int brokerId) {
    List<PartitionChange> changes = delta.select(partition -> partition.isr().contains(brokerId));
    changes.forEach(change -> change.keepInIsr(id -> id != brokerId));
    return changes;
  }
}
