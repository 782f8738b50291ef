package metasim.core.metrics;

import metasim.core.kernel.Micros;
import metasim.core.result.SeriesKind;
import org.HdrHistogram.Histogram;

/** A fleet's latency, bin by bin. One histogram serves all bins, as they are filled in turn. */
final class LatencySeries {
  private final long binUs;
  private final Timeline.Track p99;
  private final Timeline.Track max;
  private final Histogram binLatenciesUs = new Histogram(2);
  private long binStartUs;
  private long binLatencyUsMax;

  LatencySeries(Timeline timeline, String fleet) {
    binUs = timeline.binUs();
    p99 = timeline.level(SeriesKind.P99_LATENCY_MS, fleet);
    max = timeline.level(SeriesKind.MAX_LATENCY_MS, fleet);
  }

  void add(long nowUs, long latencyUs, long records) {
    if (nowUs >= binStartUs + binUs) {
      flush();
      binStartUs = nowUs - nowUs % binUs;
    }
    binLatenciesUs.recordValueWithCount(latencyUs, records);
    binLatencyUsMax = Math.max(binLatencyUsMax, latencyUs);
  }

  /** Records were skipped in this bin. */
  void add(long nowUs, LatencySample sample) {
    p99.raise(nowUs, Micros.toMillis(sample.p99Us()));
    max.raise(nowUs, Micros.toMillis(sample.slowestUs()));
  }

  void flush() {
    // Of fewer than 100 it is the slowest, which spares thousands of quiet fleets the search.
    long p99Us =
        binLatenciesUs.getTotalCount() < 100
            ? binLatencyUsMax
            : Math.min(binLatencyUsMax, binLatenciesUs.getValueAtPercentile(99));
    p99.raise(binStartUs, Micros.toMillis(p99Us));
    max.raise(binStartUs, Micros.toMillis(binLatencyUsMax));
    binLatenciesUs.reset();
    binLatencyUsMax = 0;
  }
}
