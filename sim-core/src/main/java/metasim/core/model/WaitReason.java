package metasim.core.model;

/** Why a record waits. Results store these names, so none may be renamed or removed. */
public enum WaitReason {
  /** The active controller is gone, and nobody has noticed yet. */
  DETECT_CONTROLLER,
  /** No controller is active: one is being elected, or is loading the state. */
  ELECT_CONTROLLER,
  /** The leader or an in-sync follower is gone, and its session has not ended yet. */
  DETECT_BROKER,
  /** The same, but the broker came back before its session ended. */
  BROKER_AWAY,
  /** The controller has given the broker up, and that is not durable yet. */
  COMMIT,
  /** The new leader, or one of its followers, has not applied the change yet. */
  APPLY,
  /** No in-sync replica is running. */
  NO_LEADER,
  /** The topic or the partition does not exist. */
  NO_TOPIC,
  /** Fewer replicas are in sync than {@code min.insync.replicas}. */
  UNDER_MIN_ISR,
  /** An in-sync follower has yet to fetch from the new leader, or to catch up. */
  FOLLOWER_BEHIND,
  /** An in-sync follower cannot reach the leader, but can reach the controller. */
  FOLLOWER_CUT_OFF,
  /** The client cannot reach the leader, but the controller can. */
  NETWORK_CUT,
  /** A broker has answered with a leader that had been replaced. */
  STALE_METADATA,
  /** A deposed leader gives no error, so only the periodic refresh helps. */
  OLD_LEADER,
  /** The broker has moved, and the client still tries its old address. */
  OLD_ADDRESS,
  /** A request gets no answer. */
  UNANSWERED,
  /** A request was answered, but late. */
  SLOW_ANSWER,
  /** A connection is being opened to a host that does not answer. */
  CONNECTING,
  /** A broker that runs is slow to accept a connection, or to finish its handshakes. */
  SLOW_CONNECT,
  /** The client knows no broker yet, and none of its bootstrap servers answers. */
  NO_BOOTSTRAP,
  /** The client has lost its connection, and has not opened another yet. */
  RECONNECT_BACKOFF,
  /** The client has met an error, and has not tried again yet. */
  RETRY_BACKOFF,
  /** The client waits for a metadata refresh to name a leader. */
  REFRESH,
  /**
   * An idempotent producer sends a broker nothing until an older batch, sent elsewhere, has ended.
   */
  OLDER_BATCH,
  /** A new idempotent producer has no id yet. Brokers get them from the controller, in blocks. */
  PRODUCER_ID,
  /** A batch waits for more records. */
  BATCHING,
  /** A consumer is looking for its group's coordinator. */
  FIND_COORDINATOR,
  /** The group is rebalancing. */
  REBALANCE,
  /** The group waits for a member's session to expire. */
  DEAD_MEMBER,
  /** A rebalance waits for a member that knows of it, but has not come back to {@code poll}. */
  BUSY_MEMBER,
  /** The first rebalance of an empty group waits for more members. */
  REBALANCE_DELAY,
  /** A JoinGroup is never answered, and the member waits for as long as a rebalance may take. */
  UNANSWERED_JOIN,
  /** No member of the group is running. */
  STOPPED,
  /** A consumer's application works on earlier records. */
  BACKLOG,
  /** A consumer's application waits for a commit before it polls again. */
  SYNC_COMMIT,
  /** A consumer cannot have the record, as its producer has not written it yet. */
  LATE_PRODUCER,
  /** Nobody has recorded a reason. */
  UNKNOWN;

  /** Whether no failover helps: the partition is down until a broker returns or it is created. */
  public boolean isOutage() {
    return this == NO_LEADER || this == UNDER_MIN_ISR || this == NO_TOPIC;
  }
}
