package metasim.core.client;

import java.util.function.Predicate;
import metasim.core.metadata.TopicImage;

/** A producer whose records need not be simulated while nothing can go wrong for it. */
public interface Skippable {
  /**
   * Whether its next records would only be acknowledged: its routes are right, its connections
   * open, and it is busy enough to keep them so.
   *
   * @param isOutdated whether a topic's leaders differ from the true ones
   * @param brokerIdleLimitUs when brokers close an idle connection
   */
  boolean canSkip(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs);

  /** The shortest of its own limits on idleness. */
  long idleLimitUs();

  /**
   * Leaves the marks that the skipped records would have: its topics and connections are in use.
   */
  void keepAlive();
}
