package metasim.core.network;

import java.util.function.Consumer;
import metasim.core.metadata.Address;
import org.jspecify.annotations.Nullable;

/** A machine with an IP address of its own. All clients of a fleet share one. */
public final class Host {
  private final String name;
  private final Address address;
  @Nullable Server server;
  boolean vanished;

  Host(String name, Address address) {
    this.name = name;
    this.address = address;
  }

  public Address address() {
    return address;
  }

  public String name() {
    return name;
  }

  /** Opens the client port or, with null, closes it so that connects are refused. */
  public void listen(@Nullable Server listener) {
    server = listener;
  }

  /** See {@link Server#adoptLatent}. */
  public boolean adoptLatent(Consumer<Address> make) {
    return server != null && server.adoptLatent(make);
  }

  public boolean isListening() {
    return server != null && !vanished;
  }

  @Override
  public String toString() {
    return name;
  }
}
