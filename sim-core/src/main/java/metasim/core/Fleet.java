package metasim.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientId;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.ClusterImage;
import metasim.core.metrics.FleetMeter;
import metasim.core.network.Endpoint;
import metasim.core.network.Host;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.Handshake;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.FleetSpec;
import metasim.core.world.World;

/** The clients of one fleet: it makes them, and starts and stops them as the scenario says. */
final class Fleet {
  private final World world;
  private final FleetSpec spec;
  private final int position;
  private final FleetMeter meter;
  private final Host host;
  private final List<Handshake> opening;
  private final Function<ClientContext, Client> factory;
  private final RandomStream timing;
  private final List<Client> clients = new ArrayList<>();
  private final BitSet running = new BitSet();

  /** The clients below this index should run, though some may be starting or restarting. */
  private int wanted;

  private long changingUntilUs = Micros.LONG_AGO;

  Fleet(World world, int position, FleetMeter meter, Function<FleetSpec, GroupLog> logs) {
    this.world = world;
    this.position = position;
    this.meter = meter;
    spec = world.scenario().fleets().get(position);
    host = world.network().newHost(spec.name());
    opening = Handshake.opening(spec.profile().library().securityProtocol().apply(spec.config()));
    factory = Libraries.clientFactory(spec, world, logs);
    timing = world.random(spec.name(), "start and stop times");
  }

  FleetSpec spec() {
    return spec;
  }

  Host host() {
    return host;
  }

  List<Client> clients() {
    return clients;
  }

  /** Whether some client is still due to start or stop. */
  boolean isChanging() {
    return world.clock().nowUs() <= changingUntilUs;
  }

  /** Settles the clients at time 0, or schedules their cold start. */
  void begin(ClusterImage image, Runnable onColdStart) {
    makeClients(spec.count());
    Duration start = spec.start();
    if (start == null) {
      wanted = spec.count();
      running.set(0, wanted);
      clients.forEach(client -> client.startWarm(image));
    } else {
      world
          .clock()
          .at(
              Micros.of(start),
              () -> {
                onColdStart.run();
                scale(spec.count(), spec.startJitter());
              });
    }
  }

  void play(FleetAction action) {
    if (action instanceof FleetAction.Scale scale) {

      scale(scale.count(), scale.jitter());
    } else if (action instanceof FleetAction.RestartFleet restart) {

      IntStream.range(0, wanted)
          .forEach(
              index ->
                  within(
                      restart.jitter(),
                      () -> {
                        setRunning(index, false);
                        after(
                            Micros.of(restart.downtime()), () -> setRunning(index, index < wanted));
                      }));
    }
  }

  private void scale(int count, Duration jitter) {
    makeClients(count);
    IntStream changed = IntStream.range(Math.min(wanted, count), Math.max(wanted, count));
    wanted = count;
    changed.forEach(index -> within(jitter, () -> setRunning(index, index < wanted)));
  }

  private void within(Duration jitter, Runnable action) {
    after((long) (timing.nextDouble() * Micros.of(jitter)), action);
  }

  private void after(long delayUs, Runnable action) {
    changingUntilUs = Math.max(changingUntilUs, world.clock().nowUs() + delayUs);
    world.clock().after(delayUs, action);
  }

  private void setRunning(int index, boolean run) {
    if (running.get(index) == run) {
      return;
    }
    running.set(index, run);
    if (run) {
      clients.get(index).start();
    } else {
      clients.get(index).close();
    }
  }

  private void makeClients(int count) {
    for (int index = clients.size(); index < count; index++) {
      String name = spec.clientName(index);
      Endpoint endpoint =
          new Endpoint(name, new ClientId(position, index), host, world.random(name, "network"));
      clients.add(
          factory.apply(
              new ClientContext(
                  world,
                  spec,
                  index,
                  world.topics().named(spec.topicsOf(index)),
                  opening,
                  endpoint,
                  meter.newClient(name),
                  world.random(name, "jitter"))));
    }
  }
}
