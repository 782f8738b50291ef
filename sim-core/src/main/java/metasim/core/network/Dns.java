package metasim.core.network;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import metasim.core.kernel.Clock;
import metasim.core.metadata.Address;

/** The names in {@code bootstrap.servers}: one for each broker id, cached for a while. */
public final class Dns {
  private final Clock clock;
  private final long ttlUs;
  private final Map<Integer, Address> addresses = new HashMap<>();

  Dns(Clock clock, long ttlUs) {
    this.clock = clock;
    this.ttlUs = ttlUs;
  }

  /**
   * Points the broker's name at an address. If it had another, clients get the old one until the
   * TTL is over.
   */
  public void point(int brokerId, Address address) {
    if (addresses.putIfAbsent(brokerId, address) != null) {
      clock.after(ttlUs, () -> addresses.put(brokerId, address));
    }
  }

  public Address resolve(int brokerId) {
    return requireNonNull(addresses.get(brokerId));
  }
}
