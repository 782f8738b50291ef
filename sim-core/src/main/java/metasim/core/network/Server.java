package metasim.core.network;

import java.util.function.Consumer;
import metasim.core.metadata.Address;
import metasim.core.protocol.Request;

/**
 * A listening socket. It is called as packets reach the host, even while its process is paused, and
 * must then put the work off itself.
 */
public interface Server {
  /**
   * A SYN has arrived. True completes the TCP handshake; the connection is read only after {@link
   * Connection#resumeReading}. False drops it, as a full backlog does, and the client sends it
   * again.
   */
  boolean offer(Connection connection);

  /** Takes in a connection that has been open and idle since before the run. */
  void adopt(Connection connection);

  /**
   * Like {@link #adopt}, but the connection object is created only when it is first used. A large
   * fleet never uses most of its millions of connections, so this saves memory. The server calls
   * {@code make} before it stops, so that the client sees the connection reset.
   *
   * @return false if the server limits connections, and so needs the object now
   */
  boolean adoptLatent(Consumer<Address> make);

  /** An adopted connection has been idle since that time, so it may be closed early in the run. */
  void noteIdleSince(long timeUs);

  /** Nothing more is read from the connection until {@link Connection#resumeReading}. */
  void onRequest(Connection connection, Request request);

  /** The client closed the connection. */
  void onClosed(Connection connection);
}
