package metasim.core.cluster.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.BrokerList;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Config;
import org.jspecify.annotations.Nullable;

/** The changes of one controller event. However many they are, they make one new image. */
public final class MetadataDelta {
  private final ClusterState base;
  private final ClusterProfile profile;
  private final Map<Topic, TopicImage> created = new LinkedHashMap<>();
  private final Set<Topic> deleted = new LinkedHashSet<>();
  private final Map<Topic, List<PartitionState>> edited = new LinkedHashMap<>();
  private final Map<Integer, Registration> registrations;
  private final Map<TopicPartition, Reassignment> reassignments;
  private final Map<TopicPartition, EligibleLeaders> eligibleLeaders;
  private BrokerList live;
  private long records;
  private long leaderChanges;
  private long adminRequests;

  public MetadataDelta(ClusterState base, ClusterProfile profile) {
    this.base = base;
    this.profile = profile;
    this.live = base.image().brokers();
    this.registrations = new LinkedHashMap<>(base.registrations());
    this.reassignments = new LinkedHashMap<>(base.reassignments());
    this.eligibleLeaders = new LinkedHashMap<>(base.eligibleLeaders());
  }

  public void register(Registration registration) {
    Registration before = registrations.put(registration.broker().id(), registration);
    records += registration.equals(before) ? 0 : 1;
  }

  /** Shows a registered broker to clients, and lets it lead. */
  public void markLive(int brokerId) {
    live = live.with(requireNonNull(registrations.get(brokerId)).broker());
    records++;
  }

  public void markDead(int brokerId) {
    if (isLive(brokerId)) {
      live = live.without(brokerId);
      records++;
    }
  }

  public void markShuttingDown(int brokerId) {
    Registration registration = requireNonNull(registrations.get(brokerId));
    register(new Registration(registration.broker(), registration.epoch(), true));
  }

  public boolean isEmpty() {
    return records == 0 && adminRequests == 0;
  }

  /** The next state, or the base itself if nothing has changed. Make no change after this. */
  public ClusterState build() {
    if (isEmpty()) {
      return base;
    }
    return new ClusterState(
        buildImage(),
        registrations,
        reassignments,
        eligibleLeaders,
        base.records() + records,
        base.leaderChanges() + leaderChanges,
        base.adminRequests() + adminRequests);
  }

  private ClusterImage buildImage() {
    ClusterImage image = base.image();
    if (live == image.brokers() && edited.isEmpty() && deleted.isEmpty()) {
      return image;
    }
    List<TopicImage> changed = new ArrayList<>();
    edited.forEach(
        (topic, partitions) -> changed.add(requireNonNull(find(topic)).withPartitions(partitions)));
    return image.next(image.version() + 1, live, changed, deleted);
  }

  ClusterProfile profile() {
    return profile;
  }

  boolean isLive(int brokerId) {
    return live.find(brokerId) != null;
  }

  /** Whether the broker may become a leader or join an ISR. */
  boolean isActive(int brokerId) {
    return isLive(brokerId) && !requireNonNull(registrations.get(brokerId)).shuttingDown();
  }

  List<Integer> activeBrokers() {
    return live.all().stream().map(BrokerInfo::id).filter(this::isActive).toList();
  }

  List<Integer> registeredBrokers() {
    return List.copyOf(registrations.keySet());
  }

  /**
   * The topic, for its name, id and settings. Only {@link #partitions} shows this delta's edits.
   */
  @Nullable TopicImage find(Topic topic) {
    return created.getOrDefault(topic, deleted.contains(topic) ? null : base.image().topic(topic));
  }

  /** Empty if there is no such topic. */
  List<PartitionState> partitions(Topic topic) {
    TopicImage image = find(topic);
    return image == null ? List.of() : edited.getOrDefault(topic, image.partitions());
  }

  @Nullable PartitionState partition(TopicPartition name) {
    List<PartitionState> partitions = partitions(name.topic());
    return name.partition() < partitions.size() ? partitions.get(name.partition()) : null;
  }

  /** A change, not yet applied, for each partition that passes the test. */
  List<PartitionChange> select(Predicate<PartitionState> test) {
    List<PartitionChange> changes = new ArrayList<>();
    for (TopicImage image : base.image().topics()) {
      List<PartitionState> partitions = partitions(image.topic());
      for (int index = 0; index < partitions.size(); index++) {
        if (test.test(partitions.get(index))) {
          changes.add(new PartitionChange(this, image.topic().partition(index)));
        }
      }
    }
    return changes;
  }

  void put(TopicPartition name, PartitionState state) {
    PartitionState before = edit(name.topic()).set(name.partition(), state);
    records++;
    leaderChanges += state.hasLeader() && state.leader() != before.leader() ? 1 : 0;
  }

  void create(Topic topic, Config config) {
    created.put(topic, new TopicImage(topic, base.image().version() + 2, config, List.of()));
    records++;
  }

  void addPartition(Topic topic, PartitionState state) {
    edit(topic).add(state);
    records++;
    leaderChanges += state.hasLeader() ? 1 : 0;
  }

  void delete(Topic topic) {
    for (int index = partitions(topic).size() - 1; index >= 0; index--) {
      reassignments.remove(topic.partition(index));
      eligibleLeaders.remove(topic.partition(index));
    }
    created.remove(topic);
    edited.remove(topic);
    deleted.add(topic);
    records++;
  }

  @Nullable Reassignment reassignment(TopicPartition name) {
    return reassignments.get(name);
  }

  void setReassignment(TopicPartition name, @Nullable Reassignment reassignment) {
    reassignments.compute(name, (unused, before) -> reassignment);
  }

  EligibleLeaders eligibleLeaders(TopicPartition name) {
    return eligibleLeaders.getOrDefault(name, EligibleLeaders.NONE);
  }

  List<TopicPartition> partitionsWithEligibleLeaders() {
    return List.copyOf(eligibleLeaders.keySet());
  }

  void setEligibleLeaders(TopicPartition name, EligibleLeaders eligible) {
    eligibleLeaders.compute(
        name, (unused, before) -> eligible.equals(EligibleLeaders.NONE) ? null : eligible);
  }

  void countAdminRequest() {
    adminRequests++;
  }

  private List<PartitionState> edit(Topic topic) {
    return edited.computeIfAbsent(
        topic, unused -> new ArrayList<>(requireNonNull(find(topic)).partitions()));
  }
}
