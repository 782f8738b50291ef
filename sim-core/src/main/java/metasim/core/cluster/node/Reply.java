package metasim.core.cluster.node;

import java.util.function.Consumer;

/** Takes the answer to one request between servers, at once or later. */
public interface Reply<R> extends Consumer<R> {
  /** False once the caller has timed out or died. The server can then drop the request. */
  boolean isAwaited();
}
