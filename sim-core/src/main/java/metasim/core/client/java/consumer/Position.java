package metasim.core.client.java.consumer;

import metasim.core.client.group.Cursor;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.FetchRequest;
import org.jspecify.annotations.Nullable;

/** Where a consumer stands in one of its partitions, as in SubscriptionState. */
final class Position extends Cursor {
  /**
   * INITIALIZING ends with the committed offset or, without one, in AWAIT_RESET. Any change of
   * leader or epoch leads from FETCHING to AWAIT_VALIDATION, if there is an epoch to validate.
   */
  enum State {
    INITIALIZING,
    AWAIT_RESET,
    AWAIT_VALIDATION,
    FETCHING
  }

  State state = State.INITIALIZING;

  /** Whether the offset comes from a record or a commit, and so has an epoch. */
  boolean hasOffsetEpoch;

  /** Metadata that names no leader leaves the last one here. */
  @Nullable BrokerInfo leader;

  int leaderEpoch = PartitionState.NO_EPOCH;

  /** No request about it leaves before this; NEVER while one is under way. */
  long retryAtUs;

  Position(TopicPartition partition) {
    super(partition);
  }

  boolean hasOffset() {
    return state == State.FETCHING || state == State.AWAIT_VALIDATION;
  }

  FetchRequest.Position asRequest() {
    return new FetchRequest.Position(partition, leaderEpoch, fetchedOffset());
  }
}
