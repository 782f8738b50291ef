package metasim.core.network;

import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;

/**
 * A connection between brokers that always has a request out, though none is simulated. After a cut
 * it carries nothing until TCP's next retransmission or, once that request has timed out, until the
 * next SYN of a new connection.
 */
public final class BusyLink {
  // The defaults of a broker's socket.connection.setup.timeout.ms and its maximum.
  private static final long SETUP_US = 10 * Micros.SECOND;
  private static final long SETUP_US_MAX = 30 * Micros.SECOND;

  private final Network network;
  private final Timer nextAttempt;
  private final long requestTimeoutUs;
  private final long backoffUs;
  private long cutAtUs = Micros.NEVER;

  /** The timer's action must ask {@link #carries} again. */
  public BusyLink(Network network, Timer nextAttempt, long requestTimeoutUs, long backoffUs) {
    this.network = network;
    this.nextAttempt = nextAttempt;
    this.requestTimeoutUs = requestTimeoutUs;
    this.backoffUs = backoffUs;
  }

  /** Whether requests get through now. If not, it sets the timer for its next attempt. */
  public boolean carries(Host from, Host to) {
    if (nextAttempt.isSet()) {
      return false;
    }
    if (network.isReachable(from, to)) {
      cutAtUs = Micros.NEVER;
      return true;
    }
    cutAtUs = Math.min(cutAtUs, network.nowUs());
    nextAttempt.setAt(cutAtUs + nextAttemptUs(network.nowUs() - cutAtUs));
    return false;
  }

  /** The connection has ended, so the next one owes nothing to its timeouts. */
  public void close() {
    nextAttempt.cancel();
    cutAtUs = Micros.NEVER;
  }

  private long nextAttemptUs(long waitedUs) {
    Retransmission attempts = Retransmission.DATA;
    long startUs = 0;
    long timeoutUs = requestTimeoutUs;
    for (long setupUs = SETUP_US;
        startUs <= waitedUs;
        setupUs = Math.min(2 * setupUs, SETUP_US_MAX)) {
      long nextUs = attempts.nextUs(waitedUs - startUs);
      if (nextUs < timeoutUs) {
        return startUs + nextUs;
      }
      attempts = Retransmission.SYN;
      startUs += timeoutUs + backoffUs;
      timeoutUs = setupUs;
    }
    return startUs;
  }
}
