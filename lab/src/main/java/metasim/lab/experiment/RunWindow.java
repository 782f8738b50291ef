package metasim.lab.experiment;

/**
 * The stretch of time that one run records.
 *
 * @param zeroMs its t=0, in epoch ms
 * @param waitMs the random wait, by which the clients that are warm at t=0 start earlier
 * @param calmMs how much is recorded before t=0
 * @param observeMs and how much after
 */
record RunWindow(long zeroMs, long waitMs, long calmMs, long observeMs) {
  long fromMs() {
    return zeroMs - calmMs;
  }

  long endMs() {
    return zeroMs + observeMs;
  }
}
