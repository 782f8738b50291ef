package metasim.core.client;

import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;

/**
 * Kafka's ExponentialBackoff: doubling up to a maximum, with 20 % jitter, in whole milliseconds. If
 * the maximum leaves no room to grow, there is no jitter either.
 *
 * @param cappedAfterJitter whether the maximum also limits the jittered value, and the initial one
 */
public record ExponentialBackoff(long initialMs, long maxMs, boolean cappedAfterJitter) {
  private static final double JITTER = 0.2;

  public static ExponentialBackoff constant(long millis) {
    return new ExponentialBackoff(millis, millis, false);
  }

  /** The wait after so many earlier failures. */
  public long drawUs(int attempts, RandomStream random) {
    return waitUs(attempts, maxMs <= initialMs ? 1 : random.nextDouble(1 - JITTER, 1 + JITTER));
  }

  /** The least that {@link #drawUs} can give. */
  public long shortestUs(int attempts) {
    return waitUs(attempts, 1 - JITTER);
  }

  private long waitUs(int attempts, double jitter) {
    if (maxMs <= initialMs) {
      return Micros.ofMillis(cappedAfterJitter ? maxMs : initialMs);
    }
    double nominalMs = Math.min(Math.scalb((double) initialMs, attempts), (double) maxMs);
    long jitteredMs = (long) (nominalMs * jitter);
    return Micros.ofMillis(cappedAfterJitter ? Math.min(jitteredMs, maxMs) : jitteredMs);
  }
}
