package metasim.core.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.kernel.Clock;
import metasim.core.metadata.Address;

/**
 * Which host each name leads to. Caches keep a name's old meaning until their TTL is over. The
 * names in {@code bootstrap.servers} are one for each broker id, and follow that broker.
 */
public final class Dns {
  private final Clock clock;
  private final long ttlUs;
  private final Map<Integer, Address> bootstrapNames = new HashMap<>();

  /** By {@link Address#index}: the latest host to have each name. */
  private final List<Host> owners = new ArrayList<>();

  /** The same, as lookups show it. */
  private final List<Host> cached = new ArrayList<>();

  Dns(Clock clock, long ttlUs) {
    this.clock = clock;
    this.ttlUs = ttlUs;
  }

  /** Makes a host with a name that no other has had. */
  Host register(String label) {
    Host host = new Host(label, new Address(owners.size()));
    owners.add(host);
    cached.add(host);
    return host;
  }

  /** Makes a host that takes over the name of another, and publishes that after the delay. */
  public Host succeed(Host old, long delayUs) {
    Host host = new Host(old.name(), old.address());
    int index = host.address().index();
    owners.set(index, host);
    clock.after(
        delayUs,
        () -> {
          if (!isOutdated(host)) {
            clock.after(ttlUs, () -> cached.set(index, host));
          }
        });
    return host;
  }

  /** Whether the host's name has passed to another. No client can know that: it is for reports. */
  public boolean isOutdated(Host host) {
    return owners.get(host.address().index()) != host;
  }

  /** Points the broker's bootstrap name at the name that it advertises. */
  public void point(int brokerId, Address address) {
    if (bootstrapNames.putIfAbsent(brokerId, address) != null) {
      clock.after(ttlUs, () -> bootstrapNames.put(brokerId, address));
    }
  }

  /** Looks up a broker's bootstrap name. */
  public Host resolve(int brokerId) {
    return resolve(requireNonNull(bootstrapNames.get(brokerId)));
  }

  Host resolve(Address address) {
    return cached.get(address.index());
  }
}
