package metasim.core.metrics;

import java.util.Arrays;
import metasim.core.kernel.Micros;

/**
 * The latest latencies of a fleet's healthy clients, which stand in for those of skipped records.
 */
final class LatencySample {
  /**
   * Enough for a 99.9th percentile. A fleet that sends fewer records is cheap to simulate anyway.
   */
  private static final int SIZE = 10_000;

  /** A busy client's records share requests, so a short run of them would be no fair sample. */
  private static final double RECORDS_PER_CLIENT_SECOND_MAX = 2_000;

  private final long stride;
  private long offered;
  private final long[] latenciesUs = new long[SIZE];
  private long added;
  private int nextToRepeat;

  LatencySample(double ratePerClient) {
    stride = Math.max(1, (long) (ratePerClient / RECORDS_PER_CLIENT_SECOND_MAX));
  }

  void clear() {
    added = 0;
  }

  void add(long latencyUs) {
    if (stride == 1 || offered++ % stride == 0) {
      latenciesUs[(int) (added++ % SIZE)] = latencyUs;
    }
  }

  /** The longest latency, or {@link Micros#NEVER} while the sample is too small. */
  long latencyUsMax() {
    return added < SIZE ? Micros.NEVER : Arrays.stream(latenciesUs).max().orElseThrow();
  }

  /** Shares the records out over the sample, going on from where the last call stopped. */
  void repeat(long records, FleetMeter fleet, long nowUs) {
    for (int i = 0; i < Math.min(records, SIZE); i++) {
      fleet.waited(
          nowUs,
          latenciesUs[(nextToRepeat + i) % SIZE],
          records / SIZE + (i < records % SIZE ? 1 : 0));
    }
    nextToRepeat = (int) ((nextToRepeat + records) % SIZE);
  }
}
