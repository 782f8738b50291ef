package metasim.core.network;

import metasim.core.kernel.Micros;

/** When Linux sends again what gets no answer, and when it gives up, at the kernel's defaults. */
public enum Retransmission {
  /** A connect, for {@code tcp_syn_retries}: 127 s. */
  SYN(Micros.SECOND, 6),
  /** What was written to an open socket, for {@code tcp_retries2}: 924.6 s. */
  DATA(200 * Micros.MILLISECOND, 15),
  /** What a socket still held when it was closed, for {@code tcp_orphan_retries}: 102.2 s. */
  ORPHAN(200 * Micros.MILLISECOND, 8);

  private static final long TIMEOUT_US_MAX = 120 * Micros.SECOND;

  private final long firstTimeoutUs;
  private final int retries;

  Retransmission(long firstTimeoutUs, int retries) {
    this.firstTimeoutUs = firstTimeoutUs;
    this.retries = retries;
  }

  /** When the first timeout after {@code waitedUs} ends. Both count from the first attempt. */
  long nextUs(long waitedUs) {
    long endUs = 0;
    for (long timeoutUs = firstTimeoutUs;
        endUs <= waitedUs;
        timeoutUs = Math.min(2 * timeoutUs, TIMEOUT_US_MAX)) {
      endUs += timeoutUs;
    }
    return endUs;
  }

  /** How long after the first attempt the last retry times out. */
  long limitUs() {
    long endUs = 0;
    for (int attempt = 0; attempt <= retries; attempt++) {
      endUs = nextUs(endUs);
    }
    return endUs;
  }
}
