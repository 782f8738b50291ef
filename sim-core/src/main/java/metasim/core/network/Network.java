package metasim.core.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import metasim.core.kernel.Clock;
import metasim.core.kernel.RandomStream;
import metasim.core.kernel.Sampler;
import metasim.core.metadata.Address;
import metasim.core.model.Model;
import metasim.core.model.NetworkModel;

/**
 * Carries messages between hosts. What is written to a link that is cut arrives when it heals, as
 * TCP sends it again; the growing pause between those attempts is left out.
 */
public final class Network {
  private record Held(Host from, Host to, Runnable arrival) {}

  private final Clock clock;
  private final Sampler delay;
  private final Dns dns;
  private final List<Host> hosts = new ArrayList<>();
  private final List<LinkFault> faults = new ArrayList<>();
  private final List<Runnable> watchers = new ArrayList<>();
  private List<Held> held = new ArrayList<>();

  public Network(Clock clock, Model model) {
    this.clock = clock;
    this.delay = new Sampler(model.get(NetworkModel.DELAY));
    this.dns = new Dns(clock, model.micros(NetworkModel.DNS_TTL));
  }

  public Dns dns() {
    return dns;
  }

  public Host newHost(String name) {
    Host host = new Host(name, new Address(hosts.size()));
    hosts.add(host);
    return host;
  }

  public Host host(Address address) {
    return hosts.get(address.index());
  }

  public Connection connect(Endpoint client, Address address, Connection.Listener listener) {
    Connection connection = new Connection(this, client, host(address), listener);
    connection.open();
    return connection;
  }

  /** A connection that has been open since before the run, to a host that is listening. */
  public Connection connectWarm(Endpoint client, Address address, Connection.Listener listener) {
    Host host = host(address);
    Connection connection = new Connection(this, client, host, listener);
    connection.startWarm(requireNonNull(host.server));
    return connection;
  }

  /** Sends one message between servers. It is lost if the link is cut. */
  public void transmit(Host from, Host to, RandomStream jitter, Runnable arrival) {
    if (isReachable(from, to)) {
      clock.after(delayUs(from, to, jitter), arrival);
    }
  }

  public boolean isReachable(Host from, Host to) {
    if (from.vanished || to.vanished) {
      return false;
    }
    for (int i = 0; i < faults.size(); i++) {
      if (faults.get(i).isCut() && faults.get(i).separates(from, to)) {
        return false;
      }
    }
    return true;
  }

  /** Draws a one-way delay. It is never 0, so that no exchange can loop without time passing. */
  public long delayUs(Host from, Host to, RandomStream jitter) {
    return Math.max(1, delay.sampleUs(jitter)) + addedDelayUs(from, to);
  }

  /** What slow links add to each message. */
  public long addedDelayUs(Host from, Host to) {
    long addedUs = 0;
    for (int i = 0; i < faults.size(); i++) {
      LinkFault fault = faults.get(i);
      addedUs += !fault.isCut() && fault.separates(from, to) ? fault.delayUs() : 0;
    }
    return addedUs;
  }

  public boolean hasFaults() {
    return !faults.isEmpty();
  }

  public void add(LinkFault fault) {
    faults.add(fault);
    linksChanged();
  }

  public void heal(LinkFault fault) {
    faults.remove(fault);
    linksChanged();
  }

  public void healAll() {
    faults.clear();
    linksChanged();
  }

  /**
   * Takes the host off the network, or puts it back. Its resets, too, arrive only once it is back.
   */
  public void setVanished(Host host, boolean vanished) {
    host.vanished = vanished;
    linksChanged();
  }

  /** For what stands in for a steady stream of messages, and so must hear when links change. */
  public void watch(Runnable onLinksChanged) {
    watchers.add(onLinksChanged);
  }

  Clock clock() {
    return clock;
  }

  long nowUs() {
    return clock.nowUs();
  }

  void deliver(Host from, Host to, long arrivalUs, Runnable arrival) {
    if (isReachable(from, to)) {
      clock.at(arrivalUs, arrival);
    } else {
      // Held only from its due time, so that it cannot overtake what is still on its way.
      clock.at(arrivalUs, () -> arriveOrHold(new Held(from, to, arrival)));
    }
  }

  private void arriveOrHold(Held message) {
    if (isReachable(message.from(), message.to())) {
      message.arrival().run();
    } else {
      held.add(message);
    }
  }

  private void linksChanged() {
    List<Held> waiting = held;
    held = new ArrayList<>();
    waiting.forEach(this::arriveOrHold);
    watchers.forEach(Runnable::run);
  }
}
