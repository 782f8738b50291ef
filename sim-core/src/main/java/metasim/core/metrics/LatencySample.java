package metasim.core.metrics;

import metasim.core.kernel.Micros;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * The latencies of healthy clients, which stand in for those of skipped records. Fleets that are
 * alike share one.
 */
public final class LatencySample {
  /** The slowest records, as a share of all, from which the tail beyond the sample is estimated. */
  private static final double TAIL_SHARE = 0.02;

  private static final int TAIL_RECORDS_MIN = 10;

  private final long latencyUsMax;
  private final Histogram latenciesUs = new Histogram(2);
  private long firstDueUs = Micros.NEVER;
  private long closesUs = Micros.NEVER;

  /** Takes no latency above {@code latencyUsMax}: such a record was not healthy. */
  public LatencySample(long latencyUsMax) {
    this.latencyUsMax = latencyUsMax;
  }

  /** Quick records end first, so a sample taken over a short time would have too many of them. */
  public boolean has(long records, long nowUs) {
    return isClosed()
        || (latenciesUs.getTotalCount() >= records && nowUs - firstDueUs >= 2 * slowestUs());
  }

  /** It is used from now on. The records that are on their way still get in. */
  public void close(long nowUs) {
    closesUs = Math.min(closesUs, nowUs + latencyUsMax);
  }

  public boolean isClosed() {
    return closesUs != Micros.NEVER;
  }

  void add(long dueUs, long endUs) {
    if (endUs - dueUs <= latencyUsMax && endUs < closesUs) {
      latenciesUs.recordValue(endUs - dueUs);
      firstDueUs = Math.min(firstDueUs, dueUs);
    } else if (!isClosed()) {
      latenciesUs.reset();
      firstDueUs = Micros.NEVER;
    }
  }

  long slowestUs() {
    return latenciesUs.getMaxValue();
  }

  long p99Us() {
    return latenciesUs.getValueAtPercentile(99);
  }

  /**
   * Shares so many records out as the sample is. More records have a slower slowest one, so the
   * tail is taken to fall off exponentially, at the rate that the sample's own tail shows.
   */
  void shareOut(long records, Tally tally, long nowUs) {
    long size = latenciesUs.getTotalCount();
    long tailFromUs =
        size * TAIL_SHARE < TAIL_RECORDS_MIN
            ? Micros.NEVER
            : latenciesUs.getValueAtPercentile(100 * (1 - TAIL_SHARE));
    long given = 0;
    long tailSize = 0;
    double excessUs = 0;
    for (HistogramIterationValue value : latenciesUs.recordedValues()) {
      long latencyUs = latenciesUs.medianEquivalentValue(value.getValueIteratedTo());
      if (latencyUs > tailFromUs) {
        tailSize += value.getCountAtValueIteratedTo();
        excessUs += (double) (latencyUs - tailFromUs) * value.getCountAtValueIteratedTo();
      } else {
        long upToHere = Math.round((double) records * value.getTotalCountToThisValue() / size);
        tally.latency(nowUs, latencyUs, upToHere - given);
        given = upToHere;
      }
    }
    long tail = records - given;
    for (long left = tail; left > 0; ) {
      long step = (left + 7) / 8;
      double latencyUs =
          tailFromUs + excessUs / tailSize * StrictMath.log(tail / (left - step / 2.0));
      tally.latency(nowUs, Math.min((long) latencyUs, latencyUsMax), step);
      left -= step;
    }
  }
}
