package metasim.core.cluster.broker.socket;

import metasim.core.network.Connection;
import metasim.core.protocol.Response;

/** Ends a request, so that the next one on its connection is read. */
public interface Responder {
  /** Answers {@code delayUs} from now. The answer takes its share of the broker's bandwidth. */
  void respond(Connection connection, Response response, long bytes, long delayUs);

  /** Answers with something too small to count against the bandwidth. */
  default void respond(Connection connection, Response response, long delayUs) {
    respond(connection, response, 0, delayUs);
  }

  /** For a request that has no answer. */
  void skip(Connection connection, long delayUs);

  void close(Connection connection);

  /** The request that is being handled keeps its handler thread, until the result is run. */
  Runnable holdHandlerThread();
}
