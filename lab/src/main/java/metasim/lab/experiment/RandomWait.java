package metasim.lab.experiment;

import java.util.SplittableRandom;
import metasim.core.scenario.ClusterSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Mode;

/**
 * The wait between the clients' start and a run's first fault. Without it, the fault always comes
 * at the same point between two of a broker's heartbeats. The clients must start first, as a new
 * producer can make a ZooKeeper controller write, which counts as a heartbeat.
 *
 * @param periodMs the longest period of the timers that decide when a dead broker is noticed
 */
public record RandomWait(long periodMs) {
  /** A ZooKeeper client pings three times in a session timeout. */
  private static final int PINGS_PER_SESSION = 3;

  static RandomWait of(ClusterSpec cluster) {
    long periodUs =
        cluster.profile().mode() == Mode.KRAFT
            ? cluster.config().micros(BrokerSettings.BROKER_HEARTBEAT_INTERVAL_MS)
            : Math.max(
                cluster.config().micros(BrokerSettings.ZOOKEEPER_SESSION_TIMEOUT_MS)
                    / PINGS_PER_SESSION,
                cluster.config().micros(BrokerSettings.TICK_TIME));
    return new RandomWait(Math.max(1, periodUs / 1000));
  }

  /** The same for the same seed and run. Runs count from 0. */
  long drawMs(long seed, int run) {
    return new SplittableRandom(seed).longs(0, periodMs).skip(run).findFirst().orElseThrow();
  }
}
