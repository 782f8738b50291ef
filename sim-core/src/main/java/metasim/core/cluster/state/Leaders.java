package metasim.core.cluster.state;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;

/** How leaders and ISRs follow the coming and going of brokers. */
public final class Leaders {
  private Leaders() {}

  /** Takes the broker out of every ISR, and finds other leaders for what it led. */
  public static void evict(MetadataDelta draft, int brokerId) {
    evictions(draft, brokerId).forEach(PartitionChange::apply);
  }

  /** The same, but what it led is left without a leader. */
  public static void evictWithoutElection(MetadataDelta draft, int brokerId) {
    evictions(draft, brokerId).forEach(change -> change.withoutElection().apply());
  }

  /** The same, but it keeps what no other can lead. Returns how many replicated partitions. */
  public static int handOver(MetadataDelta draft, int brokerId) {
    int kept = 0;
    for (PartitionChange change : evictions(draft, brokerId)) {
      PartitionState before = change.before();
      if (before.isr().stream().anyMatch(draft::isActive)) {
        change.apply();
      } else if (before.leader() == brokerId && before.replicas().size() > 1) {
        kept++;
      }
    }
    return kept;
  }

  /** Gives a leader to each partition that has no live one, where there is a candidate. */
  public static void electForOffline(MetadataDelta draft) {
    for (PartitionChange change : draft.select(partition -> !draft.isLive(partition.leader()))) {
      if (change.keepInIsr(draft::isLive).findsLeader()) {
        change.apply();
      }
    }
  }

  /** KIP-966: a broker that did not stop cleanly may have lost records, so it cannot be trusted. */
  public static void forfeitEligibility(MetadataDelta draft, int brokerId) {
    for (TopicPartition name : draft.partitionsWithEligibleLeaders()) {
      EligibleLeaders eligible = draft.eligibleLeaders(name);
      List<Integer> others = PartitionChange.only(eligible.replicas(), id -> id != brokerId);
      draft.setEligibleLeaders(name, new EligibleLeaders(others, eligible.lastLeader()));
    }
    electForOffline(draft);
  }

  public static boolean lacksPreferredLeader(PartitionState partition) {
    return partition.leader() != preferredLeader(partition);
  }

  public static int preferredLeader(PartitionState partition) {
    return partition.replicas().get(0);
  }

  /** Returns up to {@code limit} partitions to the given brokers, and says how many it did. */
  public static int electPreferred(MetadataDelta draft, IntPredicate brokers, int limit) {
    List<PartitionChange> changes =
        preferredElections(draft).stream()
            .filter(change -> brokers.test(preferredLeader(change.before())))
            .limit(limit)
            .toList();
    changes.forEach(PartitionChange::apply);
    return changes.size();
  }

  /** AlterPartition. Returns the partition's new state, or nothing if the proposal is refused. */
  public static Optional<PartitionState> alterIsr(
      MetadataDelta draft, int leader, IsrProposal proposal) {
    PartitionState current = draft.partition(proposal.partition());
    if (current == null
        || current.leader() != leader
        || current.partitionEpoch() != proposal.known().partitionEpoch()
        || !current.replicas().containsAll(proposal.isr())
        || !proposal.isr().stream().allMatch(id -> id == leader || draft.isActive(id))) {
      return Optional.empty();
    }
    return Optional.of(
        new PartitionChange(draft, proposal.partition()).acceptProposedIsr(proposal.isr()).apply());
  }

  static List<PartitionChange> preferredElections(MetadataDelta draft) {
    List<PartitionChange> changes =
        draft.select(
            partition ->
                lacksPreferredLeader(partition)
                    && partition.isr().contains(preferredLeader(partition))
                    && draft.isActive(preferredLeader(partition)));
    changes.forEach(change -> change.prefer(preferredLeader(change.before())));
    return changes;
  }

  private static List<PartitionChange> evictions(MetadataDelta draft, int brokerId) {
    List<PartitionChange> changes = draft.select(partition -> partition.isr().contains(brokerId));
    changes.forEach(change -> change.keepInIsr(id -> id != brokerId));
    return changes;
  }
}
