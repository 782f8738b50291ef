package metasim.core;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import metasim.core.client.BackgroundTraffic;
import metasim.core.client.Client;
import metasim.core.cluster.Cluster;
import metasim.core.kernel.Invariant;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Scheduler;
import metasim.core.metrics.RunMeter;
import metasim.core.network.Host;
import metasim.core.result.RunResult;
import metasim.core.scenario.Action;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.Event;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.NetworkAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import metasim.core.world.World;

/**
 * One run of a scenario. {@link #run} is a loop over {@link #step}, so a test can stop midway and
 * look.
 */
public final class Simulation {
  private static final int PROGRESS_REPORTS = 100;

  private final long seed;
  private final long endUs;
  private final Scheduler scheduler = new Scheduler();
  private final Watchdog watchdog;
  private final RunMeter meter;
  private final Cluster cluster;
  private final NetworkFaults networkFaults;
  private final Map<String, Fleet> fleets = new LinkedHashMap<>();

  public Simulation(Scenario scenario, long seed, RunOptions options) {
    this.seed = seed;
    endUs = Micros.of(scenario.duration());
    watchdog = new Watchdog(scenario, scheduler);
    meter = new RunMeter(scenario, scheduler, options.tracedClient());
    World world = new World(scenario, scheduler, seed, meter);
    cluster = new Cluster(world);
    networkFaults = new NetworkFaults(world, this::hosts);
    for (int position = 0; position < scenario.fleets().size(); position++) {
      Fleet fleet =
          new Fleet(world, position, meter.fleet(position), cluster.dataPlane()::groupLog);
      fleets.put(scenario.fleets().get(position).name(), fleet);
      fleet.begin(world.initial().image());
    }
    if (!options.exact()) {
      new FastForward(world, cluster, meter, List.copyOf(fleets.values())).begin();
    }
    new BackgroundTraffic(world, meter::backgroundRequest).start();
    for (Event event : scenario.events()) {
      scheduler.at(Micros.of(event.at()), () -> play(event.action()));
    }
  }

  public static RunResult run(Scenario scenario, long seed, RunOptions options) {
    return run(scenario, seed, options, share -> {});
  }

  /** Tells {@code progress} now and then what share of the simulated time has passed. */
  public static RunResult run(
      Scenario scenario, long seed, RunOptions options, DoubleConsumer progress) {
    Simulation simulation = new Simulation(scenario, seed, options);
    for (int report = 1; report <= PROGRESS_REPORTS; report++) {
      simulation.runUntil(simulation.endUs * report / PROGRESS_REPORTS);
      progress.accept((double) report / PROGRESS_REPORTS);
    }
    return simulation.finish();
  }

  /**
   * Runs to the end, checking every invariant after every event. That is slow, and meant for tests.
   */
  public static RunResult runChecked(Scenario scenario, long seed, RunOptions options) {
    Simulation simulation = new Simulation(scenario, seed, options);
    List<Invariant> invariants = simulation.cluster.invariants();
    while (simulation.step()) {
      invariants.forEach(Invariant::check);
      simulation.fleets.values().forEach(fleet -> fleet.clients().forEach(Client::checkInvariants));
    }
    return simulation.finish();
  }

  /** Runs one event, or returns false if the end has come. */
  public boolean step() {
    return step(endUs);
  }

  /** Call once, when {@link #step} has returned false. */
  public RunResult finish() {
    cluster.finish();
    fleets.values().forEach(fleet -> fleet.clients().forEach(Client::reportPending));
    return meter.finish(seed);
  }

  private void runUntil(long timeUs) {
    boolean ran = true;
    while (ran) {
      ran = step(timeUs);
    }
  }

  private boolean step(long beforeUs) {
    watchdog.check();
    return scheduler.step(beforeUs);
  }

  private void play(Action action) {
    if (action instanceof NodeAction onNodes) {
      cluster.play(onNodes);
    } else if (action instanceof AdminAction admin) {
      cluster.play(admin);
    } else if (action instanceof NetworkAction onLinks) {
      networkFaults.play(onLinks);
    } else if (action instanceof FleetAction onFleet) {
      fleet(onFleet.fleet()).play(onFleet);
    }
  }

  private List<Host> hosts(Target target) {
    return target instanceof Target.Fleet named
        ? List.of(fleet(named.name()).host())
        : cluster.hosts(target);
  }

  private Fleet fleet(String name) {
    return requireNonNull(fleets.get(name), name);
  }
}
