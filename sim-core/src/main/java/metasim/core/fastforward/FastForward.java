package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.core.client.Fleet;
import metasim.core.client.ProducerApplication;
import metasim.core.client.RouteSkippable;
import metasim.core.cluster.Cluster;
import metasim.core.cluster.ClusterHealth;
import metasim.core.cluster.node.World;
import metasim.core.cluster.state.ClusterState;
import metasim.core.event.ClusterEvent;
import metasim.core.event.FaultEvent;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.metrics.LatencySample;
import metasim.core.metrics.RunMeter;
import metasim.core.model.Thresholds;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.Config;
import metasim.core.settings.Role;

/**
 * The one shortcut that {@code --exact} turns off. While the cluster is steady and far from
 * saturation, producers whose routes are right skip their records, which their topics' groups are
 * taken to read, and consumers' periodic requests rest in a {@link Lull}. All resume shortly before
 * each event, and as soon as the cluster changes. This class sees the truth, but only to decide who
 * may skip.
 */
public final class FastForward {
  static final long CHECK_US = 50 * Micros.MILLISECOND;

  /** Clients resume this long before an event, so that it finds the usual records in flight. */
  private static final long LEAD_US = 250 * Micros.MILLISECOND;

  /** One change of the cluster leads to the next within this, and the load shows meanwhile. */
  private static final long AFTERMATH_US = 250 * Micros.MILLISECOND;

  private final World world;
  private final Clock clock;
  private final Cluster cluster;
  private final RunMeter meter;
  private final long brokerIdleLimitUs;
  private final boolean electsUnclean;
  private final TreeSet<Long> eventTimesUs = new TreeSet<>();
  private final List<Fleet> all;
  private final List<FleetSkipper> fleets = new ArrayList<>();
  private final List<GroupWatch> groups = new ArrayList<>();
  private final TroubledRoutes routes;
  private ClusterHealth health = ClusterHealth.NONE;
  private long changedUs = Micros.LONG_AGO;
  private long steadySinceUs;

  /** What decides a healthy producer's latencies. */
  private record Kind(
      ClientProfile profile,
      List<?> settings,
      double rate,
      FleetSpec.Arrivals arrivals,
      int recordBytes,
      boolean keyed,
      int partitions) {}

  public FastForward(
      World world, Cluster cluster, RunMeter meter, List<Fleet> all, long brokerIdleLimitUs) {
    this.world = world;
    this.clock = world.clock();
    this.all = all;
    this.cluster = cluster;
    this.meter = meter;
    routes = new TroubledRoutes(cluster, meter);
    electsUnclean =
        Stream.concat(
                Stream.of(world.scenario().cluster().config()),
                world.scenario().topics().stream().map(TopicSpec::config))
            .anyMatch(config -> config.get(BrokerSettings.UNCLEAN_LEADER_ELECTION_ENABLE));
    this.brokerIdleLimitUs = brokerIdleLimitUs;
  }

  public void begin() {
    Scenario scenario = world.scenario();
    // A quota needs the load.
    if (scenario.cluster().config().get(BrokerSettings.REQUEST_PERCENTAGE)
        != BrokerSettings.NO_QUOTA) {
      return;
    }
    watchFleets();
    scenario.fleets().stream()
        .map(FleetSpec::start)
        .filter(Objects::nonNull)
        .forEach(start -> eventTimesUs.add(Micros.of(start)));
    scenario.events().forEach(event -> eventTimesUs.add(Micros.of(event.at())));
    eventTimesUs.forEach(timeUs -> clock.at(Math.max(0, timeUs - LEAD_US), this::resume));
    for (long binEndUs = meter.binUs(); binEndUs < endUs(); binEndUs += meter.binUs()) {
      clock.at(binEndUs - 1, this::countSkippedRecords);
    }
    clock.at(Math.max(0, Micros.of(scenario.measureFrom()) - 1), this::countSkippedRecords);
    // A client accounts for its records at the end, which it can do only while it sends them.
    clock.at(Math.max(0, endUs() - 1), this::resume);
    world
        .events()
        .subscribe(
            event -> {
              if (event.detail() instanceof FaultEvent || event.detail() instanceof ClusterEvent) {
                changedUs = clock.nowUs();
                resume();
              }
            });
    clock.after(CHECK_US / 2, this::check);
  }

  /** Skipped requests put no load on brokers, which is harmless only if they never had to queue. */
  boolean isFarFromSaturation() {
    return meter.lastQueuedUs() < Math.max(steadySinceUs, clock.nowUs() - Micros.SECOND);
  }

  /** A follower that was away has to copy skipped records too. */
  void addToLogs(FleetSpec fleet, long records) {
    cluster.dataPlane().addSkippedRecords(fleet, records);
  }

  boolean admits(ProducerApplication client) {
    return client.canSkip(routes::isAnyTroubled, brokerIdleLimitUs);
  }

  RouteSkippable.Judge routes() {
    return routes;
  }

  boolean takesCommits(FleetSpec group) {
    TopicPartition offsets = world.initial().group(group.name()).offsetsPartition();
    BrokerInfo coordinator = cluster.context().committed().state().image().leader(offsets);
    return coordinator != null && leads(coordinator.id(), offsets);
  }

  boolean leads(int brokerId, TopicPartition partition) {
    return cluster.dataPlane().takesWritesAtOnce(brokerId, partition);
  }

  /** What all producers that run now write to the partition. */
  double recordsPerS(TopicPartition partition) {
    TopicImage topic = cluster.context().committed().state().image().topic(partition.topic());
    double recordsPerS = 0;
    for (Fleet fleet : all) {
      FleetSpec spec = fleet.spec();
      int index =
          spec.profile().role() == Role.PRODUCER
              ? spec.topics().indexOf(partition.topic().name())
              : -1;
      if (index >= 0 && topic != null) {
        recordsPerS +=
            fleet.runningClients()
                * spec.rate()
                * spec.share(index, partition.partition(), topic.partitionCount());
      }
    }
    return recordsPerS;
  }

  /**
   * Records that take longer than this would not be in flight in time, or would count as delayed.
   */
  long latencyUsMax() {
    return Math.min(LEAD_US, world.model().micros(Thresholds.STALL));
  }

  long brokerIdleLimitUs() {
    return brokerIdleLimitUs;
  }

  long endUs() {
    return Micros.of(world.scenario().duration());
  }

  private void watchFleets() {
    Map<String, List<GroupWatch>> readers = new HashMap<>();
    for (int position = 0; position < all.size(); position++) {
      if (all.get(position).spec().profile().joinsGroup()) {
        GroupWatch group = new GroupWatch(this, all.get(position), meter.fleet(position));
        groups.add(group);
        group
            .spec()
            .topics()
            .forEach(
                topic -> readers.computeIfAbsent(topic, unused -> new ArrayList<>()).add(group));
      }
    }
    Map<String, Integer> partitions =
        world.scenario().topics().stream()
            .collect(Collectors.toMap(TopicSpec::name, TopicSpec::partitions));
    Map<Kind, LatencySample> samples = new HashMap<>();
    for (int position = 0; position < all.size(); position++) {
      FleetSpec spec = all.get(position).spec();
      if (spec.profile().role() == Role.PRODUCER && spec.rate() > 0) {
        List<FleetSkipper.Reader> own = readersOf(spec, readers);
        if (spec.recordsPerProducer() == 0) {
          LatencySample sample =
              samples.computeIfAbsent(
                  kindOf(spec, partitions), unused -> new LatencySample(latencyUsMax()));
          fleets.add(
              new FleetSkipper(this, clock, all.get(position), meter.fleet(position), sample, own));
        }
      }
    }
  }

  private static List<FleetSkipper.Reader> readersOf(
      FleetSpec fleet, Map<String, List<GroupWatch>> readers) {
    Map<GroupWatch, Double> shares = new LinkedHashMap<>();
    for (int index = 0; index < fleet.topics().size(); index++) {
      for (GroupWatch group : readers.getOrDefault(fleet.topics().get(index), List.of())) {
        shares.merge(group, fleet.share(index), Double::sum);
      }
    }
    shares.forEach((group, share) -> group.addFeed(share * fleet.count() * fleet.rate()));
    return shares.entrySet().stream()
        .filter(share -> share.getValue() > 0)
        .map(share -> new FleetSkipper.Reader(share.getKey(), share.getValue()))
        .toList();
  }

  private static Kind kindOf(FleetSpec fleet, Map<String, Integer> partitions) {
    Config config = fleet.config();
    List<?> settings =
        fleet.profile().catalogue().settings().stream()
            .filter(config::isDefined)
            .map(setting -> config.get(setting))
            .toList();
    return new Kind(
        fleet.profile(),
        settings,
        fleet.rate(),
        fleet.arrivals(),
        fleet.recordBytes(),
        fleet.keyed(),
        fleet.topicsOf(0).stream().mapToInt(topic -> partitions.getOrDefault(topic, 0)).sum());
  }

  private void check() {
    clock.after(CHECK_US, this::check);
    ClusterHealth now = isBetweenEvents() && !risksLoss() ? cluster.health() : ClusterHealth.NONE;
    if (now.compareTo(health) < 0) {
      resume();
    }
    if (now != health) {
      steadySinceUs = clock.nowUs();
    }
    health = now;
    routes.clear();
    if (health == ClusterHealth.FULL) {
      world.network().lull().begin();
      for (GroupWatch group : groups) {
        if (!group.review()) {
          fleets.stream().filter(fleet -> fleet.feeds(group)).forEach(FleetSkipper::resume);
        }
      }
    }
    if (health != ClusterHealth.NONE) {
      fleets.forEach(fleet -> fleet.review(health));
    }
  }

  /**
   * Skipped records are in no log, so an election of a replica that has missed them would lose
   * none.
   */
  private boolean risksLoss() {
    ClusterState state = cluster.context().committed().state();
    return electsUnclean
        && state.anyPartition(partition -> partition.isr().size() < partition.replicas().size());
  }

  private boolean isBetweenEvents() {
    long nowUs = clock.nowUs();
    Long nextEventUs = eventTimesUs.ceiling(nowUs);
    return (nextEventUs == null || nextEventUs - nowUs > LEAD_US)
        && nowUs < endUs() - 1
        && nowUs - changedUs >= AFTERMATH_US
        && all.stream().noneMatch(Fleet::isChanging);
  }

  private void resume() {
    if (health != ClusterHealth.NONE) {
      health = ClusterHealth.NONE;
      fleets.forEach(FleetSkipper::resume);
      groups.forEach(GroupWatch::countSkippedRecords);
      groups.forEach(GroupWatch::reset);
      world.network().lull().end();
    }
  }

  private void countSkippedRecords() {
    fleets.forEach(FleetSkipper::countSkippedRecords);
    groups.forEach(GroupWatch::countSkippedRecords);
  }
}
