package metasim.core.client;

import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;

/**
 * A producer that can skip records although some of its routes are troubled, since a record's key
 * tells in advance which route it takes. A slow producer may not meet such a one for minutes.
 */
public interface RouteSkippable {
  /** The truth about routes. */
  interface Judge {
    /** Whether a write to the leader that the image names would be refused, blocked or lost. */
    boolean isTroubled(TopicImage topic, int partition);
  }

  /** Whether it holds no record, wants no refresh, and is busy enough to keep its connections. */
  boolean canSkipHealthyRoutes(long brokerIdleLimitUs);

  /** Whether this record would go to the right broker, on a connection that is open. */
  boolean wouldFlow(Topic topic, int key, Judge judge);
}
