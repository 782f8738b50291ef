package metasim.core;

import java.util.Locale;
import metasim.core.kernel.LimitReachedException;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Scheduler;
import metasim.core.model.ClientModel;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Role;

/**
 * Ends a run that would otherwise hang. Work is counted in events and held against what the
 * scenario's size explains, so a large run is not taken for a runaway, and the verdict is the same
 * on every machine.
 */
final class Watchdog {
  /** Some hours of work, and several times an exact hour at 500,000 records/s. */
  private static final long EVENTS_MAX = 40_000_000_000L;

  /** What a storm may spend beyond its allowance: up to half a minute of work. */
  private static final long STORM_EVENTS = 30_000_000;

  /** A pace this far above the allowance means that time has all but stopped. */
  private static final int STANDSTILL_FACTOR = 100;

  private static final long STANDSTILL_EVENTS = 2_000_000;

  // Each is several times what a storm with default settings needs.
  private static final int EVENTS_PER_S_PER_CLIENT = 500;
  private static final int EVENTS_PER_S_PER_SERVER = 1_000;
  private static final int EVENTS_PER_EXCHANGE = 20;
  private static final int IDLE_FETCHES_PER_S = 10;

  private static final int EVENTS_BETWEEN_CHECKS = 1 << 16;

  private final Scheduler scheduler;
  private final Allowance storm;
  private final Allowance standstill;
  private long checkedSteps;
  private long checkedUs;

  Watchdog(Scenario scenario, Scheduler scheduler) {
    this.scheduler = scheduler;
    double brokers = scenario.cluster().brokers().size();
    double groups =
        scenario.fleets().stream().filter(fleet -> fleet.profile().role() == Role.CONSUMER).count();
    double clients = 0;
    double exchangesPerS = scenario.model().get(ClientModel.BACKGROUND_QPS);
    for (FleetSpec fleet : scenario.fleets()) {
      double members = (double) fleet.countMax(scenario.events()) * fleet.connections();
      clients += members;
      if (fleet.recordsPerProducer() > 0) {
        clients += members * fleet.rate() / fleet.recordsPerProducer();
      }
      // A record may be fetched by every group, and an idle consumer still asks every broker.
      exchangesPerS += members * fleet.rate() * (1 + groups);
      if (fleet.profile().role() == Role.CONSUMER) {
        exchangesPerS += members * brokers * IDLE_FETCHES_PER_S;
      }
    }
    double eventsPerS =
        EVENTS_PER_S_PER_CLIENT * clients
            + EVENTS_PER_S_PER_SERVER * (brokers + scenario.cluster().controllers())
            + EVENTS_PER_EXCHANGE * (exchangesPerS + brokers * brokers);
    // At one instant, everyone may connect to every broker and every partition may move.
    double partitions =
        scenario.topics().stream().mapToInt(topic -> topic.assignment().size()).sum();
    double burst = EVENTS_PER_EXCHANGE * ((clients + brokers) * brokers + partitions);
    storm = new Allowance(eventsPerS, STORM_EVENTS + burst);
    standstill = new Allowance(STANDSTILL_FACTOR * eventsPerS, STANDSTILL_EVENTS + burst);
  }

  /** Call it before each event. */
  void check() {
    long events = scheduler.steps() - checkedSteps;
    if (events >= EVENTS_BETWEEN_CHECKS) {
      checkWork(events, Micros.toSeconds(scheduler.nowUs() - checkedUs));
      checkedSteps = scheduler.steps();
      checkedUs = scheduler.nowUs();
    }
  }

  private void checkWork(long events, double seconds) {
    if (!standstill.spend(events, seconds)) {
      throw limit(
          "simulated time has all but stopped",
          "raise any backoff, wait, interval or timeout that is 0, or model.network.delay");
    }
    if (!storm.spend(events, seconds)) {
      throw limit(
          "requests repeat too fast to simulate",
          "raise any backoff, wait or interval that is near 0, or simulate fewer clients or a shorter fault");
    }
    if (scheduler.steps() > EVENTS_MAX) {
      throw limit("event limit reached", "simulate fewer clients, a lower rate or a shorter time");
    }
  }

  private LimitReachedException limit(String what, String remedy) {
    return new LimitReachedException(
        String.format(
            Locale.ROOT, "%s at %.1f s; %s", what, Micros.toSeconds(scheduler.nowUs()), remedy));
  }

  /** A token bucket that simulated time fills and events drain. */
  private static final class Allowance {
    private final double eventsPerS;
    private final double capacity;
    private double excess;

    Allowance(double eventsPerS, double capacity) {
      this.eventsPerS = eventsPerS;
      this.capacity = capacity;
    }

    boolean spend(long events, double seconds) {
      excess = Math.max(0, excess + events - eventsPerS * seconds);
      return excess <= capacity;
    }
  }
}
