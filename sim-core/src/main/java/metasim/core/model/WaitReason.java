package metasim.core.model;

/** Why a record waits. */
public enum WaitReason {
  /** A request has no answer. */
  UNANSWERED,
  /** A connection is being opened. */
  CONNECTING,
  /** The client may not connect to the broker again yet. */
  RECONNECT_BACKOFF,
  /** The client may not try again yet. */
  RETRY_BACKOFF,
  /** The client waits for a metadata refresh to name a leader. */
  REFRESH,
  /** A deposed leader gives no error, so only the periodic refresh helps. */
  OLD_LEADER,
  /** A batch waits for more records. */
  BATCHING,
  /** A consumer is looking for its group's coordinator. */
  FIND_COORDINATOR,
  /** The group is rebalancing. */
  REBALANCE,
  /** The group waits for a member's session to expire. */
  DEAD_MEMBER
}
