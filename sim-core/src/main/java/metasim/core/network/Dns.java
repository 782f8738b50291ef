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

  /** A name that was in use goes on giving the old address until the cached answers expire. */
  public void point(int brokerId, Address address) {
    if (addresses.putIfAbsent(brokerId, address) != null) {
      clock.after(ttlUs, () -> addresses.put(brokerId, address));
    }
  }

  public Address resolve(int brokerId) {
    return requireNonNull(addresses.get(brokerId));
  }
}
