package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import metasim.core.client.Fleet;
import metasim.core.client.ProducerApplication;
import metasim.core.client.RouteSkippable;
import metasim.core.cluster.Cluster;
import metasim.core.cluster.ClusterHealth;
import metasim.core.cluster.node.World;
import metasim.core.event.ClusterEvent;
import metasim.core.event.FaultEvent;
import metasim.core.kernel.Micros;
import metasim.core.metrics.RunMeter;
import metasim.core.model.Thresholds;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Role;

/**
 * The one shortcut that {@code --exact} turns off. While the cluster is steady and far from
 * saturation, producers whose routes are right skip their records. They resume shortly before each
 * event, and as soon as the cluster changes. This class sees the truth, but only to decide who may
 * skip.
 */
public final class FastForward {
  /** Clients resume this long before an event, so that it finds the usual records in flight. */
  private static final long LEAD_US = 250 * Micros.MILLISECOND;

  private final World world;
  private final Cluster cluster;
  private final RunMeter meter;
  private final long brokerIdleLimitUs;
  private final TreeSet<Long> eventTimesUs = new TreeSet<>();
  private final List<Fleet> all;
  private final List<FleetSkipper> fleets = new ArrayList<>();

  public FastForward(
      World world, Cluster cluster, RunMeter meter, List<Fleet> all, long brokerIdleLimitUs) {
    this.world = world;
    this.all = all;
    this.cluster = cluster;
    this.meter = meter;
    this.brokerIdleLimitUs = brokerIdleLimitUs;
  }

  public void begin() {
    Scenario scenario = world.scenario();
    for (int position = 0; position < all.size(); position++) {
      FleetSpec spec = scenario.fleets().get(position);
      if (maySkip(spec)) {
        fleets.add(new FleetSkipper(this, world.clock(), all.get(position), meter.fleet(position)));
      }
      if (spec.start() != null) {
        eventTimesUs.add(Micros.of(spec.start()));
      }
    }
    scenario.events().forEach(event -> eventTimesUs.add(Micros.of(event.at())));
    // At the end, too, records must be in flight, and those that were skipped must be counted.
    eventTimesUs.add(endUs());
    eventTimesUs.add(Micros.of(scenario.measureFrom()));
    eventTimesUs.forEach(timeUs -> world.clock().at(Math.max(0, timeUs - LEAD_US), this::resume));
    for (long binEndUs = meter.binUs(); binEndUs < endUs(); binEndUs += meter.binUs()) {
      world.clock().at(binEndUs - 1, () -> fleets.forEach(FleetSkipper::countSkippedRecords));
    }
    world
        .events()
        .subscribe(
            event -> {
              if (event.detail() instanceof FaultEvent || event.detail() instanceof ClusterEvent) {
                resume();
              }
            });
  }

  ClusterHealth health() {
    Long nextEventUs = eventTimesUs.ceiling(world.clock().nowUs());
    return nextEventUs != null
            && nextEventUs - world.clock().nowUs() > LEAD_US
            && all.stream().noneMatch(Fleet::isChanging)
        ? cluster.health()
        : ClusterHealth.NONE;
  }

  /** Skipped requests put no load on brokers, which is harmless only if they never had to queue. */
  boolean isFarFromSaturation(long sinceUs) {
    return meter.lastQueuedUs() < Math.max(sinceUs, world.clock().nowUs() - Micros.SECOND);
  }

  /** A follower that was away has to copy skipped records too. */
  void addToLogs(FleetSpec fleet, long records) {
    cluster.dataPlane().addSkippedRecords(fleet, records);
  }

  boolean admits(ProducerApplication client) {
    return client.canSkip(meter::namesWrongLeader, brokerIdleLimitUs);
  }

  /** The judge's verdicts hold only until the clock moves on. */
  RouteSkippable.Judge judge() {
    return new TroubledRoutes(cluster, meter);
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

  private void resume() {
    fleets.forEach(FleetSkipper::resume);
  }

  /** Consumers need the records themselves, and a quota needs the load. */
  private boolean maySkip(FleetSpec spec) {
    Scenario scenario = world.scenario();
    boolean consumed =
        scenario.fleets().stream()
            .anyMatch(
                other ->
                    other.profile().role() == Role.CONSUMER
                        && !Collections.disjoint(other.topics(), spec.topics()));
    return !consumed
        && spec.profile().role() == Role.PRODUCER
        && spec.rate() > 0
        && spec.recordsPerProducer() == 0
        && scenario.cluster().config().get(BrokerSettings.REQUEST_PERCENTAGE)
            == BrokerSettings.NO_QUOTA;
  }
}
