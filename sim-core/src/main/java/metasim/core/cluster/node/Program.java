package metasim.core.cluster.node;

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
}
