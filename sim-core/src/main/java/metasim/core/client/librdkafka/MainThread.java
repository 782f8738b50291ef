package metasim.core.client.librdkafka;

import metasim.core.kernel.Micros;

/**
 * When a consumer's main thread wakes by itself. The group's intervals have no timers, so one that
 * has passed is noticed only then, or when an answer comes. See rd_kafka_thread_main.
 */
final class MainThread {
  /** The check of {@code max.poll.interval.ms}, which runs from the first assignment on. */
  private static final long POLL_CHECK_INTERVAL_US = 500 * Micros.MILLISECOND;

  private final Handle handle;
  private long pollCheckPhaseUs = Micros.NEVER;

  MainThread(Handle handle) {
    this.handle = handle;
  }

  /** The next check follows after that share of its interval. */
  void restartPollCheck(double share) {
    pollCheckPhaseUs = handle.nowUs() + (long) (share * POLL_CHECK_INTERVAL_US);
  }

  /** When the thread, which is awake now, will notice that this time has come. */
  long noticedUs(long dueUs) {
    if (dueUs >= Micros.NEVER || dueUs <= handle.nowUs()) {
      return Math.max(dueUs, handle.nowUs());
    }
    long scanUs = handle.scanFrom(dueUs);
    return pollCheckPhaseUs == Micros.NEVER
        ? scanUs
        : Math.min(scanUs, dueUs + Math.floorMod(pollCheckPhaseUs - dueUs, POLL_CHECK_INTERVAL_US));
  }
}
