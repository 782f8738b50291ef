package metasim.core.metrics;

import java.util.Arrays;
import metasim.core.kernel.Micros;

/**
 * The latencies of healthy clients, which stand in for those of skipped records. Fleets that are
 * alike share one.
 */
public final class LatencySample {
  /** The tail beyond the sample is estimated from the gaps between so many of its slowest. */
  private static final int TAIL_GAPS = 15;

  /** So many show how long records take, if not yet how long the slowest do. */
  private static final int USABLE_RECORDS = 50;

  /** It takes as many clients as would fill it in this time. */
  private static final double FILL_S = 0.1;

  private final int size;
  private final long latencyUsMax;
  private long[] latenciesUs = new long[USABLE_RECORDS];
  private int count;
  private boolean sorted;
  private long firstDueUs = Micros.NEVER;
  private long slowestUs;

  private double samplerRecordsPerS;
  private long spanUsMin;
  private boolean full;
  private boolean doubtful;

  /** Gathers so many latencies. A record that takes above {@code latencyUsMax} was not healthy. */
  public LatencySample(int size, long latencyUsMax) {
    this.size = size;
    this.latencyUsMax = latencyUsMax;
  }

  /** Its latencies vary in a cycle of this length, so it has to cover two. */
  public void coverCycle(long cycleUs) {
    spanUsMin = Math.max(spanUsMin, 2 * cycleUs);
  }

  public boolean isFull() {
    return full;
  }

  /** Whether a record was too slow for it, and it has not filled since. */
  public boolean isDoubtful() {
    return doubtful;
  }

  /** Whether records may be skipped: it has latencies for them, or is about to. */
  public boolean isUsable() {
    return full || (!doubtful && (!needsSamplers() || count >= USABLE_RECORDS));
  }

  /** Whether the clients that feed it are too few to fill it in a moment. */
  public boolean needsSamplers() {
    return !full && samplerRecordsPerS * FILL_S < size;
  }

  /** A client with so many records/s feeds it from now on or, with a negative rate, no longer. */
  public void addSampler(double recordsPerS) {
    samplerRecordsPerS += recordsPerS;
  }

  /** How long before a fault a record may be due and still be on its way. */
  public long leadUs() {
    return full ? Math.min(2 * slowestUs, latencyUsMax) : latencyUsMax;
  }

  void add(long dueUs, long endUs) {
    if (full) {
      return;
    }
    if (endUs - dueUs > latencyUsMax) {
      count = 0;
      firstDueUs = Micros.NEVER;
      slowestUs = 0;
      doubtful = true;
      return;
    }
    if (count == latenciesUs.length) {
      latenciesUs = Arrays.copyOf(latenciesUs, 2 * count);
    }
    latenciesUs[count++] = endUs - dueUs;
    sorted = false;
    firstDueUs = Math.min(firstDueUs, dueUs);
    slowestUs = Math.max(slowestUs, endUs - dueUs);
    // Quick records end first, so a sample taken over a short time would have too many of them.
    if (count >= size && endUs - firstDueUs >= Math.max(2 * slowestUs, spanUsMin)) {
      full = true;
      doubtful = false;
    }
  }

  long slowestUs() {
    return slowestUs;
  }

  long p99Us() {
    return count == 0 ? 0 : ranked(count / 100);
  }

  /**
   * Shares so many records out as the sample is. More records have a slower slowest one, so beyond
   * its second slowest the tail is taken to fall off exponentially.
   */
  void shareOut(long records, Tally tally, long nowUs) {
    int plain = count <= TAIL_GAPS ? count : count - 1;
    long given = 0;
    for (int index = 0; index < plain; index++) {
      long upToHere = Math.round((double) records * (index + 1) / count);
      tally.latency(nowUs, ranked(count - 1 - index), upToHere - given);
      given = upToHere;
    }
    long tail = plain == count ? 0 : records - given;
    double scaleUs = tail == 0 ? 0 : tailScaleUs();
    for (long left = tail; left > 0; ) {
      long step = (left + 7) / 8;
      double latencyUs = ranked(1) + scaleUs * StrictMath.log(tail / (left - step / 2.0));
      tally.latency(nowUs, Math.min((long) latencyUs, latencyUsMax), step);
      left -= step;
    }
  }

  /**
   * In an exponential tail, the gap below the n-th slowest is a draw of the scale, divided by n.
   * Their median ignores the one wide gap between records that linger and those that do not.
   */
  private double tailScaleUs() {
    long[] gapsUs = new long[TAIL_GAPS];
    Arrays.setAll(gapsUs, rank -> (rank + 1) * (ranked(rank) - ranked(rank + 1)));
    Arrays.sort(gapsUs);
    return gapsUs[TAIL_GAPS / 2] / StrictMath.log(2);
  }

  /** The slowest has rank 0. */
  private long ranked(int rank) {
    if (!sorted) {
      Arrays.sort(latenciesUs, 0, count);
      sorted = true;
    }
    return latenciesUs[count - 1 - rank];
  }
}
