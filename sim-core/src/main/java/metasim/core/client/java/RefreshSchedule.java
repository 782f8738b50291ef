package metasim.core.client.java;

import metasim.core.client.ExponentialBackoff;
import metasim.core.event.Trigger;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * When a Java client refreshes: once it has been asked to or its cache is too old, and then only
 * when the backoff since the last refresh has passed. Any number of asks make one request.
 */
final class RefreshSchedule {
  private final NetworkConfig config;
  private final Clock clock;
  private final RandomStream jitter;
  private boolean needFull;
  private boolean needPartial;
  private @Nullable Trigger trigger;
  private long lastRefreshUs = Micros.LONG_AGO;
  private long lastSuccessUs = Micros.LONG_AGO;
  private int requestVersion;
  private int failures;
  private int answersWithoutNews;

  RefreshSchedule(NetworkConfig config, Clock clock, RandomStream jitter) {
    this.config = config;
    this.clock = clock;
    this.jitter = jitter;
  }

  void startWarm(double phase) {
    succeeded(requestVersion, false);
    answersWithoutNews = 0;
    lastSuccessUs = clock.nowUs() - (long) (phase * config.maxAgeUs());
    lastRefreshUs = lastSuccessUs;
  }

  void requestUpdate(Trigger reason) {
    needFull = true;
    blame(reason);
  }

  /** An ask after which the backoff grows from its start again. */
  void requestUpdateAfresh(Trigger reason) {
    answersWithoutNews = 0;
    requestUpdate(reason);
  }

  /** The one ask that skips the backoff. */
  void requestUpdateForNewTopics() {
    needPartial = true;
    requestVersion++;
    skipBackoff();
    blame(Trigger.START);
  }

  void skipBackoff() {
    lastRefreshUs = Micros.LONG_AGO;
    answersWithoutNews = 0;
  }

  boolean isAsked() {
    return needFull || needPartial;
  }

  boolean needsFullRefresh() {
    return needFull || clock.nowUs() >= expiryUs();
  }

  long expiryUs() {
    return lastSuccessUs + config.maxAgeUs();
  }

  /** When the backoff ends. Each call draws the jitter anew, as KIP-580's code does. */
  long drawAllowedUs() {
    if (clock.nowUs() >= expiryUs()) {
      answersWithoutNews = 0;
    }
    ExponentialBackoff backoff = config.retryBackoff();
    long afterFailuresUs = backoff.drawUs(Math.max(failures - 1, 0), jitter);
    long afterNoNewsUs =
        answersWithoutNews > 0 ? backoff.drawUs(answersWithoutNews - 1, jitter) : 0;
    return lastRefreshUs + Math.max(afterFailuresUs, afterNoNewsUs);
  }

  /** Whether {@link #drawAllowedUs} could give a time that has come. */
  boolean mayBeAllowed() {
    int attempts = Math.max(Math.max(failures, answersWithoutNews) - 1, 0);
    return clock.nowUs()
        >= Math.min(expiryUs(), lastRefreshUs + config.retryBackoff().shortestUs(attempts));
  }

  Trigger trigger() {
    return trigger == null ? Trigger.MAX_AGE : trigger;
  }

  int requestVersion() {
    return requestVersion;
  }

  /** A full answer also erases the asks that were made while it was on its way. */
  void succeeded(int answeredVersion, boolean partial) {
    lastRefreshUs = clock.nowUs();
    needPartial = answeredVersion < requestVersion;
    failures = 0;
    answersWithoutNews++;
    if (!partial) {
      needFull = false;
      lastSuccessUs = clock.nowUs();
    }
    if (!needFull) {
      trigger = needPartial ? Trigger.START : null;
    }
  }

  void sawNews() {
    answersWithoutNews = 0;
  }

  void failed() {
    lastRefreshUs = clock.nowUs();
    failures++;
    answersWithoutNews = 0;
  }

  private void blame(Trigger reason) {
    if (trigger == null || !trigger.isProvoked()) {
      trigger = reason;
    }
  }
}
