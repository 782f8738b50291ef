package metasim.core.kernel;

import java.time.Duration;

/** Conversions to and from the clock's unit, the microsecond. */
public final class Micros {
  public static final long MILLISECOND = 1_000;
  public static final long SECOND = 1_000_000;

  /** Later than any run, and small enough that a few of them add up without overflow. */
  public static final long NEVER = Long.MAX_VALUE / 8;

  /** Earlier than any run: the time of something that has not happened yet. */
  public static final long LONG_AGO = -NEVER;

  private Micros() {}

  /** Saturates, since Kafka's users write {@code Long.MAX_VALUE} for "no limit". */
  public static long ofMillis(long millis) {
    return millis >= NEVER / MILLISECOND
        ? NEVER
        : Math.max(millis, LONG_AGO / MILLISECOND) * MILLISECOND;
  }

  public static long of(Duration duration) {
    return duration.getSeconds() >= NEVER / SECOND
        ? NEVER
        : duration.getSeconds() * SECOND + duration.getNano() / 1_000;
  }

  /**
   * The latest time, up to {@code untilUs}, that is a whole number of periods from {@code phaseUs}.
   */
  public static long lastInPhase(long phaseUs, long periodUs, long untilUs) {
    return untilUs - Math.floorMod(untilUs - phaseUs, Math.max(1, periodUs));
  }

  public static double toMillis(long micros) {
    return (double) micros / MILLISECOND;
  }

  public static double toSeconds(long micros) {
    return (double) micros / SECOND;
  }
}
