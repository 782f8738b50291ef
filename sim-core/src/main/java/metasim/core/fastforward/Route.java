package metasim.core.fastforward;

import metasim.core.client.Skippable;
import metasim.core.metadata.TopicPartition;

/** One partition, as fast-forward sees it. */
final class Route {
  final TopicPartition partition;
  final TopicRoutes topic;

  /** What all producers that run now write to it. */
  double recordsPerS;

  /** Its leader while it is known to be quiet. */
  int quietLeader = Skippable.NONE;

  /** Since when it is quiet or, if it is not, when it is worth another look. */
  long judgedUs;

  /** The last verdict that it flows: to which leader, in which era, and until when that holds. */
  int flowingLeader;

  int flowsInEra;
  long flowsUntilUs;

  /**
   * The records that were skipped on the strength of that. Its readers have yet to hear of them.
   */
  int unofferedRecords;

  /** Whether it was last found to have records that have long waited in its log. */
  boolean backlogged;

  Route(TopicRoutes topic, TopicPartition partition) {
    this.topic = topic;
    this.partition = partition;
  }
}
