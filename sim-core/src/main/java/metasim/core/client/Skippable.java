package metasim.core.client;

import java.util.function.Predicate;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;

/**
 * A producer whose records fast-forward may skip. It says only what it believes and would do.
 * Whether that would succeed is for fast-forward to judge.
 */
public interface Skippable {
  /** In place of a partition or a broker: the record would have to wait. */
  int NONE = -1;

  /** The partition that such a record would get now. If it is then sent, it gets the same. */
  int partitionOf(Topic topic, int key);

  /** The broker for which a record would leave as promptly as ever, with nothing in its way. */
  int promptLeader(Topic topic, int partition);

  /** Whether a record would only join its queue, as the leader can take no request. */
  default boolean holdsBack(Topic topic, int partition) {
    return false;
  }

  /** The broker that would promptly get the requests that begin and end its transactions. */
  default int promptCoordinator() {
    return NONE;
  }

  /** A record is skipped, which may not be due yet. Leaves the marks that sending it would have. */
  void onSkipped(TopicPartition partition, int leader, long dueUs);

  /**
   * Whether a record's partition owes nothing to earlier records, so that later ones can be
   * foreseen.
   */
  boolean followsKeys();

  /** Whether it would treat a record the same a little earlier, so that it can be skipped early. */
  default boolean ignoresClock() {
    return followsKeys();
  }

  /** Whether it wants no refresh and awaits none, so that no record would hasten anything. */
  boolean isAtRest();

  /** Whether it has an image of each topic that passes, and is connected to all their leaders. */
  boolean isConnected(Predicate<TopicImage> passes);

  /** Whether it writes so often that neither its own idle limits nor the brokers' are reached. */
  boolean staysInUse();

  /** The shortest of its own limits on idleness. */
  long idleLimitUs();

  /**
   * Leaves the marks that a stretch of records would have: its topics and connections are in use.
   */
  void keepAlive();

  /** How many records share a request, on average, while no broker holds one up. */
  double recordsPerRequest();
}
