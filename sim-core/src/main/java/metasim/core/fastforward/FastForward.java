package metasim.core.fastforward;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.Fleet;
import metasim.core.cluster.Cluster;
import metasim.core.cluster.node.World;
import metasim.core.event.AvailabilityEvent.LeaderChanged;
import metasim.core.event.ClusterEvent;
import metasim.core.event.FaultEvent;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metrics.RunMeter;
import metasim.core.settings.BrokerSettings;

/**
 * The one shortcut that {@code --exact} turns off. A record whose route flows is skipped, and its
 * topic's groups are taken to read it. While the cluster is settled, producers with quiet routes
 * sleep, and groups' periodic requests rest in a {@link Lull}. This package sees the truth, but
 * only to decide what may be skipped.
 */
public final class FastForward {
  static final long CHECK_US = 50 * Micros.MILLISECOND;

  /** Producers wake this long before a fault. A record that takes longer is not healthy. */
  static final long LEAD_US = 250 * Micros.MILLISECOND;

  /** One change of the cluster leads to the next within this. */
  private static final long AFTERMATH_US = 250 * Micros.MILLISECOND;

  private static final long CHECK_US_MAX = 10 * Micros.SECOND;

  private static final long LOAD_ESTIMATE_US_MIN = Micros.SECOND;

  /** Checks grow rarer as a calm lasts: there are this many in the time that it has. */
  private static final int CHECKS_PER_CALM = 20;

  private final World world;
  private final Clock clock;
  private final Cluster cluster;
  private final Calm calm;
  private final Routes routes;
  private final BrokerLoad load;
  private final Timer nextCheck;
  private final List<FleetSkipper> fleets = new ArrayList<>();
  private final Map<String, GroupWatch> groups = new LinkedHashMap<>();
  private long lastEventUs;
  private long loadEstimatedUs = Micros.LONG_AGO;
  private double loadRecordsPerS;
  private boolean loadOutdated = true;

  private FastForward(World world, Cluster cluster, RunMeter meter, List<Fleet> all) {
    this.world = world;
    this.cluster = cluster;
    clock = world.clock();
    calm = new Calm(world.scenario(), world.initial().image());
    routes = new Routes(world, calm, cluster, meter);
    load = new BrokerLoad(world.scenario(), routes);
    nextCheck = clock.timer(this::check);
    Samples samples = new Samples(world.scenario());
    for (Fleet fleet : all) {
      if (fleet.spec().profile().joinsGroup()) {
        groups.put(
            fleet.spec().name(),
            new GroupWatch(
                world,
                calm,
                routes,
                fleet,
                meter.fleet(fleet.position()),
                samples.of(fleet.spec())));
      }
    }
    for (Fleet fleet : all) {
      if (Samples.writes(fleet.spec())) {
        fleets.add(
            new FleetSkipper(
                world,
                calm,
                routes,
                fleet,
                meter.fleet(fleet.position()),
                samples.of(fleet.spec())));
      }
    }
  }

  /** Does nothing under a request quota, which needs the load. */
  public static void begin(World world, Cluster cluster, RunMeter meter, List<Fleet> fleets) {
    if (world.scenario().cluster().config().get(BrokerSettings.REQUEST_PERCENTAGE)
        == BrokerSettings.NO_QUOTA) {
      new FastForward(world, cluster, meter, fleets).schedule(meter.binUs());
    }
  }

  private void schedule(long binUs) {
    long endUs = Micros.of(world.scenario().duration());
    calm.faultTimesUs().forEach(timeUs -> clock.at(Math.max(0, timeUs - LEAD_US), this::check));
    for (long binEndUs = binUs; binEndUs < endUs; binEndUs += binUs) {
      clock.at(binEndUs - 1, this::countSkippedRecords);
    }
    clock.at(Math.max(0, Micros.of(world.scenario().measureFrom()) - 1), this::countSkippedRecords);
    clock.at(Math.max(0, endUs - 1), this::countSkippedRecords);
    world.events().subscribe(this::onEvent);
    // By then the first Fetch of each consumer waits at its broker.
    nextCheck.setAfter(Micros.MILLISECOND);
  }

  private void onEvent(SimEvent event) {
    SimEvent.Detail detail = event.detail();
    if (detail instanceof FaultEvent || detail instanceof ClusterEvent.ImageCommitted) {
      fleets.forEach(fleet -> fleet.bulks.flush());
    }
    if (detail instanceof ClusterEvent.RebalanceStarted) {
      calm.endEra();
      requireNonNull(groups.get(event.actor())).onRebalance();
    } else if (detail instanceof FaultEvent || detail instanceof ClusterEvent.BrokerStopped) {
      disturb();
      groups.values().forEach(GroupWatch::interrupt);
      if (detail instanceof FaultEvent.Started) {
        calm.onFault(clock.nowUs());
      }
    } else if (troublesRoutes(detail)) {
      disturb();
    } else if (!(detail instanceof ClusterEvent)) {
      return;
    }
    lastEventUs = clock.nowUs();
    nextCheck.setNoLaterThan(lastEventUs + CHECK_US);
  }

  private boolean troublesRoutes(SimEvent.Detail detail) {
    if (detail instanceof ClusterEvent.ImageCommitted commit) {
      loadOutdated = true;
      return calm.isDisturbedBy(commit.image());
    }
    // At time 0, leaders wait for followers only until those have been made.
    return detail instanceof LeaderChanged change
        && change.awaitedFollower() != LeaderChanged.NOBODY
        && clock.nowUs() > 0;
  }

  private void disturb() {
    boolean wasSettled = calm.isSettled();
    calm.disturb(clock.nowUs());
    if (wasSettled) {
      fleets.forEach(FleetSkipper::wake);
      routes.all().forEach(topic -> topic.forgetQuiet(clock.nowUs()));
      groups.values().forEach(GroupWatch::forgetQuiet);
    }
  }

  private void check() {
    long nowUs = clock.nowUs();
    if (calm.isSettled() && !cluster.dataPlane().isKeepingUp()) {
      disturb();
      lastEventUs = nowUs;
    } else if (!calm.isSettled()
        && nowUs - calm.changedUs() >= AFTERMATH_US
        && cluster.isSettled(calm.changedVersion())) {
      calm.settle(nowUs);
    }
    routes.beginCheck();
    estimateLoad(nowUs);
    groups.values().forEach(GroupWatch::review);
    fleets.forEach(FleetSkipper::review);
    countSkippedRecords();
    long nextUs = nowUs + Math.min(CHECK_US_MAX, (nowUs - lastEventUs) / CHECKS_PER_CALM);
    for (GroupWatch group : groups.values()) {
      nextUs = Math.min(nextUs, group.lullEndsUs());
    }
    nextCheck.setAt(Math.max(nowUs + CHECK_US, nextUs));
  }

  /** It changes with the leaders and with the number of producers. */
  private void estimateLoad(long nowUs) {
    double recordsPerS = fleets.stream().mapToDouble(FleetSkipper::recordsPerS).sum();
    if ((loadOutdated || recordsPerS != loadRecordsPerS)
        && nowUs - loadEstimatedUs >= LOAD_ESTIMATE_US_MIN) {
      loadEstimatedUs = nowUs;
      loadOutdated = false;
      loadRecordsPerS = recordsPerS;
      if (routes.setBusyBrokers(load.findBusyBrokers(fleets))) {
        disturb();
      }
    }
  }

  private void countSkippedRecords() {
    fleets.forEach(FleetSkipper::countSkippedRecords);
    groups.values().forEach(group -> group.reads.count());
  }
}
