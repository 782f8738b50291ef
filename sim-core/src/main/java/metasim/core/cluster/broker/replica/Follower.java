package metasim.core.cluster.broker.replica;

import metasim.core.kernel.Micros;
import org.jspecify.annotations.Nullable;

/** What a leader knows of one follower. */
final class Follower {
  static final long UNKNOWN_OFFSET = -1;

  final int id;

  /** Set while the follower fetches in the leader's epoch. */
  @Nullable Fetcher fetcher;

  /** Whether it has also caught up, so that each write reaches it in one round trip. */
  boolean streaming;

  /**
   * This and {@link #caughtUpAtUs} are kept up to date only while the follower is not streaming.
   */
  long endOffset = UNKNOWN_OFFSET;

  long caughtUpAtUs;

  /** When it stopped streaming, unless a new epoch has found it outside the ISR since. */
  long streamedUntilUs = Micros.LONG_AGO;

  /**
   * Rises whenever the follower starts or stops fetching, which cancels a catch-up that was under
   * way.
   */
  int attachments;

  Follower(int id, long nowUs) {
    this.id = id;
    this.caughtUpAtUs = nowUs;
  }

  boolean isOutOfSync(long leaderEndOffset, long lastCaughtUpAllowedUs) {
    return !streaming && endOffset != leaderEndOffset && caughtUpAtUs < lastCaughtUpAllowedUs;
  }
}
