package metasim.core.cluster.broker.socket;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.kernel.Micros;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;

/** A limit on a rate that is measured over a few recent windows, as Kafka's quotas are. */
final class RateQuota {
  private final double limitPerUs;
  private final long windowUs;
  private final long spanUs;
  private final Deque<Window> windows = new ArrayDeque<>();
  private double total;

  private static final class Window {
    final long startUs;
    double amount;

    Window(long startUs) {
      this.startUs = startUs;
    }
  }

  RateQuota(Config config, double limitPerSecond) {
    this.limitPerUs = limitPerSecond / Micros.SECOND;
    this.windowUs = config.get(BrokerSettings.QUOTA_WINDOW_SIZE_SECONDS) * Micros.SECOND;
    this.spanUs =
        (long)
            Math.min(
                (double) windowUs * config.get(BrokerSettings.QUOTA_WINDOW_NUM),
                (double) Micros.NEVER);
  }

  void record(long nowUs, double amount) {
    if (windows.isEmpty() || nowUs - windows.getLast().startUs >= windowUs) {
      windows.add(new Window(nowUs));
    }
    windows.getLast().amount += amount;
    total += amount;
  }

  /** The pause that would bring the rate back to its limit, but at most one window. */
  long throttleUs(long nowUs) {
    while (!windows.isEmpty() && nowUs - windows.getFirst().startUs >= spanUs) {
      total -= windows.remove().amount;
    }
    if (windows.isEmpty()) {
      return 0;
    }
    // Kafka pads a short history with empty windows, so a burst after a quiet spell is not
    // throttled.
    long elapsedUs = Math.max(nowUs - windows.getFirst().startUs, spanUs - windowUs);
    return (long) Math.max(0, Math.min(total / limitPerUs - elapsedUs, (double) windowUs));
  }
}
