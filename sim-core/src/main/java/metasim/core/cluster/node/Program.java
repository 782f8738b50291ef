package metasim.core.cluster.node;

import java.util.Optional;
import metasim.core.cluster.broker.Broker;

/** What a server process runs: a broker or a KRaft controller. */
public interface Program {
  /** Begins a clean stop, which ends in {@link Incarnation#exit}. It is called at most once. */
  void shutDown();

  /** The process has died. Closes its ports. */
  void onDeath();

  /** Whether it has finished starting, and has not begun to stop. */
  boolean isUp();

  /** Whether it has nothing to catch up on. */
  boolean isCaughtUp();

  /** The part that serves clients. A dedicated controller has none. */
  default Optional<Broker> broker() {
    return Optional.empty();
  }
}
