package metasim.core.incident;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import metasim.core.event.AvailabilityEvent.LeaderChanged;
import metasim.core.event.ClusterEvent;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Address;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.PartitionTable;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.WaitReason;
import metasim.core.scenario.ClusterSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.ClusterTrait;
import org.jspecify.annotations.Nullable;

/** What kept each partition from serving any client, whatever that client did. */
public final class ClusterHistory {
  /**
   * A partition as it was committed. A null state means that it did not exist.
   *
   * @param leaderVersion the version of the image in which its leader epoch began
   */
  record Placement(
      @Nullable PartitionState state, long leaderVersion, int minIsr, boolean electsUnclean) {
    static final Placement NONE = new Placement(null, 0, 0, false);

    int leader() {
      return state == null ? Cause.NO_BROKER : state.leader();
    }
  }

  final ServerHistory servers;
  public final DownTopics down = new DownTopics();

  private final boolean capsMinIsr;
  private final boolean freezesUnderMinIsr;
  private final History<Long> versions = new History<>(0L);
  private final History<Long> timesByVersion = new History<>(0L);
  private final History<Placement> unplaced = new History<>(Placement.NONE);
  private final PartitionTable<History<Placement>> placementsByVersion = new PartitionTable<>();
  private final PartitionTable<History<LeaderChanged>> leaders = new PartitionTable<>();
  private final Map<Integer, History<Address>> addressesByVersion = new HashMap<>();
  private final Map<String, History<LeaderChanged>> lastBlocked = new HashMap<>();
  private ClusterImage first = ClusterImage.EMPTY;
  private ClusterImage latest = ClusterImage.EMPTY;

  public ClusterHistory(ClusterSpec cluster) {
    ClusterProfile profile = cluster.profile();
    servers = new ServerHistory(cluster);
    freezesUnderMinIsr = profile.has(ClusterTrait.HIGH_WATERMARK_NEEDS_MIN_ISR);
    capsMinIsr = profile.has(ClusterTrait.MIN_ISR_CAPPED_AT_REPLICAS);
  }

  public void onEvent(SimEvent event) {
    if (event.detail() instanceof ClusterEvent.ImageCommitted commit) {
      committed(event.timeUs(), commit.image());
    } else if (!(event.detail() instanceof LeaderChanged change)) {
      servers.onEvent(event);
    } else if (event.timeUs() > 0
        && change.leaderEpoch() >= epochOf(placements(change.partition()).latest())) {
      leaders(change.partition()).set(event.timeUs(), change);
      if (change.awaitedFollower() != LeaderChanged.NOBODY) {
        lastBlocked
            .computeIfAbsent(event.actor(), unused -> new History<>(change))
            .set(event.timeUs(), change);
      }
    }
  }

  /** The partitions that these topics have now. */
  List<TopicPartition> partitionsOf(List<String> topics) {
    Set<String> names = Set.copyOf(topics);
    return latest.topics().stream()
        .filter(topic -> names.contains(topic.topic().name()))
        .flatMap(
            topic ->
                IntStream.range(0, topic.partitionCount())
                    .mapToObj(index -> topic.topic().partition(index)))
        .toList();
  }

  public boolean exists(TopicPartition partition) {
    return latest.partition(partition) != null;
  }

  long latestVersion() {
    return latest.version();
  }

  Placement placement(TopicPartition partition, Moment moment) {
    History<Placement> history = placements(partition);
    long version = versions.at(moment.timeUs);
    long next = history.nextChange(version);
    moment.endBy(next == Micros.NEVER ? Micros.NEVER : timesByVersion.at(next));
    return history.at(version);
  }

  Placement placement(TopicPartition partition, long version) {
    return placements(partition).at(version);
  }

  /** Whether the broker had moved by then from the address that it has in that version. */
  boolean hasMoved(int brokerId, long version, Moment moment) {
    History<Address> addresses = addressesByVersion.get(brokerId);
    return addresses != null && addresses.nextChange(version) <= versions.at(moment);
  }

  /** Unknown if the partition could have served a client on that host. */
  Cause obstacle(TopicPartition partition, String host, Need need, Moment moment) {
    Placement placement = placement(partition, moment);
    PartitionState state = placement.state();
    Cause lack = outage(partition, placement, need, moment);
    if (lack.isKnown() || state == null) {
      return lack;
    }
    int leader = state.leader();
    if (!servers.isUp(leader, moment) || servers.isCut(host, leader, moment)) {
      return servers.isLost(leader, moment)
          ? servers.whileLost(leader, moment)
          : new Cause(WaitReason.NETWORK_CUT, leader);
    }
    LeaderChanged role = leaders(partition).at(moment);
    if (role.leaderEpoch() < state.leaderEpoch()) {
      return new Cause(WaitReason.APPLY, leader);
    }
    return need != Need.LEADER && role.awaitedFollower() != LeaderChanged.NOBODY
        ? whileAwaited(role.awaitedFollower(), partition, placement, moment)
        : Cause.UNKNOWN;
  }

  /** The obstacle of the partition on which the broker last began to wait for a follower. */
  Cause obstacleOn(int brokerId, String host, Moment moment) {
    History<LeaderChanged> blocked = lastBlocked.get(servers.name(brokerId));
    return blocked == null
        ? Cause.UNKNOWN
        : obstacle(blocked.at(moment).partition(), host, Need.MIN_ISR, moment);
  }

  /** Those obstacles alone that are a want of the topic or of replicas. */
  Cause outage(TopicPartition partition, Need need, Moment moment) {
    return outage(partition, placement(partition, moment), need, moment);
  }

  private Cause outage(TopicPartition partition, Placement placement, Need need, Moment moment) {
    if (placement.state() != null) {
      return lackOfReplicas(partition, placement, need, moment);
    }
    // A record has no partition yet if its client does not know the topic.
    boolean exists =
        partition.partition() < 0
            && placement(partition.topic().partition(0), moment).state() != null;
    return exists ? Cause.UNKNOWN : new Cause(WaitReason.NO_TOPIC, Cause.NO_BROKER);
  }

  private Cause lackOfReplicas(
      TopicPartition partition, Placement placement, Need need, Moment moment) {
    PartitionState state = requireNonNull(placement.state());
    int upInIsr = 0;
    for (int id : state.isr()) {
      upInIsr += servers.isUp(id, moment) ? 1 : 0;
    }
    if (!state.hasLeader()) {
      return upInIsr > 0
          ? new Cause(WaitReason.COMMIT, Cause.NO_BROKER)
          : new Cause(
              WaitReason.NO_LEADER, placement(partition, placement.leaderVersion() - 1).leader());
    } else if (upInIsr == 0 && !placement.electsUnclean()) {
      return new Cause(WaitReason.NO_LEADER, state.leader());
    } else if ((need == Need.MIN_ISR || (need == Need.HIGH_WATERMARK && freezesUnderMinIsr))
        && upInIsr < placement.minIsr()) {
      return new Cause(
          WaitReason.UNDER_MIN_ISR,
          state.replicas().stream()
              .filter(id -> !state.isr().contains(id) || !servers.isUp(id, moment))
              .findFirst()
              .orElse(Cause.NO_BROKER));
    }
    return Cause.UNKNOWN;
  }

  private Cause whileAwaited(
      int follower, TopicPartition partition, Placement placement, Moment moment) {
    int leader = placement.leader();
    // A wait that began in a cut outlasts the heal, until TCP's next retransmission.
    long sinceUs = leaders(partition).lastChange(moment.timeUs);
    if (servers.isLost(leader, moment) || servers.isLost(follower, moment)) {
      return servers.whileLost(servers.isLost(leader, moment) ? leader : follower, moment);
    } else if (servers.isCut(servers.name(leader), follower, moment)
        || servers.isCut(servers.name(leader), follower, new Moment(sinceUs, Micros.NEVER))) {
      return new Cause(WaitReason.FOLLOWER_CUT_OFF, follower);
    }
    boolean knowsLeader = servers.cachedVersion(follower, moment) >= placement.leaderVersion();
    return new Cause(knowsLeader ? WaitReason.FOLLOWER_BEHIND : WaitReason.APPLY, follower);
  }

  private void committed(long nowUs, ClusterImage image) {
    if (first == ClusterImage.EMPTY) {
      first = image;
      latest = image;
    }
    for (BrokerInfo broker : image.brokers().all()) {
      addressesByVersion
          .computeIfAbsent(broker.id(), id -> new History<>(broker.address()))
          .set(image.version(), broker.address());
    }
    Stream.concat(
            image.topics().stream(),
            latest.topics().stream().filter(topic -> image.topic(topic.topic()) == null))
        .filter(topic -> image.topic(topic.topic()) != latest.topic(topic.topic()))
        .forEach(topic -> changed(topic, image));
    versions.set(nowUs, image.version());
    timesByVersion.set(image.version(), nowUs);
    latest = image;
  }

  private void changed(TopicImage topic, ClusterImage image) {
    for (int index = 0; index < topic.partitionCount(); index++) {
      TopicPartition partition = topic.topic().partition(index);
      PartitionState before = latest.partition(partition);
      PartitionState after = image.partition(partition);
      if (after != before) {
        History<Placement> history = placements(partition);
        boolean sameEpoch =
            before != null && after != null && before.leaderEpoch() == after.leaderEpoch();
        history.set(
            image.version(),
            placementIn(
                image, partition, sameEpoch ? history.latest().leaderVersion() : image.version()));
      }
    }
  }

  private Placement placementIn(ClusterImage image, TopicPartition partition, long leaderVersion) {
    TopicImage topic = image.topic(partition.topic());
    PartitionState state = image.partition(partition);
    if (topic == null || state == null) {
      return Placement.NONE;
    }
    int minIsr = topic.config().intValue(BrokerSettings.MIN_INSYNC_REPLICAS);
    return new Placement(
        state,
        leaderVersion,
        capsMinIsr ? Math.min(minIsr, state.replicas().size()) : minIsr,
        topic.config().get(BrokerSettings.UNCLEAN_LEADER_ELECTION_ENABLE));
  }

  private static int epochOf(Placement placement) {
    return placement.state() == null ? 0 : placement.state().leaderEpoch();
  }

  private History<Placement> placements(TopicPartition partition) {
    History<Placement> history =
        partition.partition() < 0 ? unplaced : placementsByVersion.get(partition);
    if (history == null) {
      history = new History<>(placementIn(first, partition, 0));
      placementsByVersion.put(partition, history);
    }
    return history;
  }

  private History<LeaderChanged> leaders(TopicPartition partition) {
    History<LeaderChanged> history = leaders.get(partition);
    if (history == null) {
      history = new History<>(new LeaderChanged(partition, 0, LeaderChanged.NOBODY));
      leaders.put(partition, history);
    }
    return history;
  }
}
