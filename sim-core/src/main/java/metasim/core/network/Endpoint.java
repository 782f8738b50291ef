package metasim.core.network;

import metasim.core.event.ClientId;
import metasim.core.kernel.RandomStream;

/**
 * A client, as the network and the brokers see it.
 *
 * @param jitter decides the delays of its messages, in both directions
 */
public record Endpoint(String name, ClientId id, Host host, RandomStream jitter) {}
