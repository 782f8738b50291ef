package metasim.core.client;

import java.util.function.LongSupplier;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;

/** What records that were never simulated mean for the idleness of a producer's connections. */
public final class Idleness {
  /** A connection used this often within an idle limit is all but sure never to reach it. */
  private static final double USES_PER_LIMIT_MIN = 20;

  /** Fewer than one in a million idle times are this many times their mean. */
  private static final double NEGLIGIBLE_MEANS = 14;

  private Idleness() {}

  /**
   * Draws how long ago, at time 0, a producer last wrote to one of its leaders. Were all its
   * connections fresh, those of a slow fleet would reach their idle limit together.
   */
  public static LongSupplier atStartUs(ClientContext context, int leaders, double recordsPerVisit) {
    double meanUs = meanUs(context, leaders, recordsPerVisit);
    RandomStream random = context.random("idle times");
    return () -> (long) Math.min(meanUs * random.nextExponential(), (double) Micros.NEVER);
  }

  /** Whether all those connections are open at time 0, and would last the run even if unused. */
  public static boolean outlastsRun(
      ClientContext context, int leaders, double recordsPerVisit, long limitUs) {
    return limitUs - context.surroundings().durationUs()
        > NEGLIGIBLE_MEANS * meanUs(context, leaders, recordsPerVisit);
  }

  /**
   * Whether a {@link Skippable}'s skipped records would surely have kept its connections open. It
   * writes {@code recordsPerVisit} to one partition before it picks another.
   */
  public static boolean isRuledOut(
      ClientContext context, int partitions, double recordsPerVisit, long idleLimitUs) {
    double records = context.fleet().rate() * Micros.toSeconds(idleLimitUs);
    return records / partitions / recordsPerVisit >= USES_PER_LIMIT_MIN
        || idleLimitUs > context.surroundings().durationUs();
  }

  private static double meanUs(ClientContext context, int leaders, double recordsPerVisit) {
    return Micros.SECOND * leaders * recordsPerVisit / context.fleet().rate();
  }
}
