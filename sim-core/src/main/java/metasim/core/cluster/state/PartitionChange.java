package metasim.core.cluster.state;

import static java.util.Objects.requireNonNull;
import static metasim.core.metadata.PartitionState.NO_LEADER;

import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.ClusterTrait;
import metasim.core.settings.Config;
import metasim.core.settings.Mode;

/** One partition's next state, worked out as Kafka's PartitionChangeBuilder does. */
final class PartitionChange {
  private final MetadataDelta delta;
  private final ClusterProfile profile;
  private final TopicPartition name;
  private final PartitionState before;
  private final Config config;
  private List<Integer> replicas;
  private List<Integer> isr;
  private int preferredLeader = NO_LEADER;
  private boolean elects = true;
  private boolean proposedByLeader;

  PartitionChange(MetadataDelta delta, TopicPartition name) {
    this.delta = delta;
    this.profile = delta.profile();
    this.name = name;
    this.before = requireNonNull(delta.partition(name));
    this.config = requireNonNull(delta.find(name.topic())).config();
    this.replicas = before.replicas();
    this.isr = before.isr();
  }

  Topic topic() {
    return name.topic();
  }

  PartitionState before() {
    return before;
  }

  PartitionChange keepInIsr(Predicate<Integer> test) {
    isr = only(isr, test);
    return this;
  }

  PartitionChange acceptProposedIsr(List<Integer> proposed) {
    isr = proposed;
    proposedByLeader = true;
    return this;
  }

  PartitionChange prefer(int leader) {
    preferredLeader = leader;
    return this;
  }

  /** If the leader cannot stay, the partition is left without one. */
  PartitionChange withoutElection() {
    elects = false;
    return this;
  }

  /** The old replicas stay until the new ones are in sync. */
  PartitionChange reassign(List<Integer> target) {
    boolean awaitsAll =
        profile.mode() == Mode.ZOOKEEPER
            || (profile.has(ClusterTrait.REASSIGNMENT_WAITS_FOR_ALL_REPLICAS)
                && target.size() < replicas.size());
    Reassignment earlier = delta.reassignment(name);
    List<Integer> stillAwaited = earlier == null ? List.of() : earlier.awaited();
    List<Integer> awaited =
        only(target, id -> awaitsAll || !replicas.contains(id) || stillAwaited.contains(id));
    delta.setReassignment(name, new Reassignment(target, awaited));
    replicas = Stream.concat(target.stream(), replicas.stream()).distinct().toList();
    return this;
  }

  boolean findsLeader() {
    return elect(eligibleReplicas()) != NO_LEADER;
  }

  PartitionState apply() {
    completeReassignment();
    List<Integer> eligible = eligibleReplicas();
    int leader = elect(eligible);
    if (leader != NO_LEADER && !isr.contains(leader)) {
      isr = List.of(leader);
      eligible = eligible.contains(leader) ? only(eligible, id -> id != leader) : List.of();
    }
    if (profile.has(ClusterTrait.ELIGIBLE_LEADER_REPLICAS)) {
      delta.setEligibleLeaders(name, new EligibleLeaders(eligible, lastLeader(leader)));
    } else if (isr.isEmpty()) {
      // The ISR is never left empty: its last member is the only replica known to have every
      // record.
      isr = before.isr();
    }
    if (leader == before.leader()
        && isr.equals(before.isr())
        && replicas.equals(before.replicas())) {
      return before;
    }
    int leaderEpoch = before.leaderEpoch() + (raisesLeaderEpoch(leader) ? 1 : 0);
    PartitionState after =
        new PartitionState(leader, leaderEpoch, before.partitionEpoch() + 1, replicas, isr);
    delta.put(name, after);
    return after;
  }

  private void completeReassignment() {
    Reassignment reassignment = delta.reassignment(name);
    if (reassignment != null
        && isr.containsAll(reassignment.awaited())
        && !Collections.disjoint(isr, reassignment.target())) {
      replicas = reassignment.target();
      isr = only(isr, replicas::contains);
      delta.setReassignment(name, null);
    }
  }

  private List<Integer> eligibleReplicas() {
    if (!profile.has(ClusterTrait.ELIGIBLE_LEADER_REPLICAS)
        || isr.size()
            >= Math.min(config.get(BrokerSettings.MIN_INSYNC_REPLICAS), replicas.size())) {
      return List.of();
    }
    List<Integer> earlier = delta.eligibleLeaders(name).replicas();
    return only(
        replicas, id -> !isr.contains(id) && (before.isr().contains(id) || earlier.contains(id)));
  }

  private int lastLeader(int leader) {
    if (leader != NO_LEADER) {
      return NO_LEADER;
    }
    if (before.hasLeader()) {
      return before.leader();
    }
    // A partition that was created while all its replicas were fenced has an ISR, but has never had
    // a leader.
    return before.isr().isEmpty() ? delta.eligibleLeaders(name).lastLeader() : before.isr().get(0);
  }

  private int elect(List<Integer> eligible) {
    if (isr.contains(preferredLeader) && delta.isActive(preferredLeader)) {
      return preferredLeader;
    }
    if (isr.contains(before.leader()) && delta.isLive(before.leader())) {
      return before.leader();
    }
    if (!elects) {
      return NO_LEADER;
    }
    List<Integer> safe = isr.isEmpty() ? eligible : isr;
    int leader = firstActive(safe.isEmpty() ? List.of(lastLeader(NO_LEADER)) : safe);
    return leader == NO_LEADER && allowsUncleanElection() ? firstActive(replicas) : leader;
  }

  /** Assignment order decides. How much of the log a replica has plays no part. */
  private int firstActive(List<Integer> candidates) {
    for (int replica : replicas) {
      if (candidates.contains(replica) && delta.isActive(replica)) {
        return replica;
      }
    }
    return NO_LEADER;
  }

  private boolean allowsUncleanElection() {
    return config.get(BrokerSettings.UNCLEAN_LEADER_ELECTION_ENABLE)
        && (profile.mode() == Mode.ZOOKEEPER || profile.has(ClusterTrait.KRAFT_UNCLEAN_ELECTION));
  }

  private boolean raisesLeaderEpoch(int leader) {
    if (leader != before.leader() || !replicas.containsAll(before.replicas())) {
      return true;
    }
    return profile.mode() == Mode.ZOOKEEPER
        ? !proposedByLeader
        : !isr.containsAll(before.isr())
            && !profile.has(ClusterTrait.ISR_SHRINK_KEEPS_LEADER_EPOCH);
  }

  static List<Integer> only(List<Integer> brokers, Predicate<Integer> test) {
    return brokers.stream().filter(test).toList();
  }
}
