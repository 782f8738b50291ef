package metasim.core.client.librdkafka;

import metasim.core.settings.Version;
import org.jspecify.annotations.Nullable;

/** A way in which later releases behave differently, and the release that brought it. */
enum Trait {
  /** With no connection up, a learned broker is dialled nine times in ten, even one that failed. */
  PREFERS_LEARNED_BROKERS(new Version(2, 10, 1), new Version(2, 11, 1)),
  /**
   * "All brokers are down" counts neither connections that the client chose to close, nor failures
   * from before its last successful connect.
   */
  ALL_DOWN_NEEDS_FRESH_FAILURES(new Version(2, 11, 1)),
  /** KIP-1102's timer runs from the first unanswered refresh, and not from the last answer. */
  REBOOTSTRAP_TIMER_RUNS_FROM_REQUEST(Version.first(2, 12));

  private final Version since;
  private final @Nullable Version undoneIn;

  Trait(Version since) {
    this(since, null);
  }

  Trait(Version since, @Nullable Version undoneIn) {
    this.since = since;
    this.undoneIn = undoneIn;
  }

  boolean isIn(Version version) {
    return version.isAtLeast(since) && (undoneIn == null || !version.isAtLeast(undoneIn));
  }
}
