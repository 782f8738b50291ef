package metasim.core.event;

import metasim.core.metadata.ClusterImage;

/** A step that the cluster takes. Each may change how clients are served. */
public sealed interface ClusterEvent extends SimEvent.Detail {
  /** A KRaft voter has given up on the active controller. */
  record ElectionStarted() implements ClusterEvent {}

  /** A broker has won the controller's ZooKeeper node, and begins to reload the state. */
  record ControllerReloading() implements ClusterEvent {}

  /** The actor is now the active controller. */
  record ControllerElected() implements ClusterEvent {}

  /** The controller has decided to give the actor up. That has yet to be committed. */
  record BrokerFenced(FencingReason reason) implements ClusterEvent {}

  /** The controller has decided that the actor is live again. */
  record BrokerUnfenced() implements ClusterEvent {}

  /** A broker's process has ended by itself. */
  record BrokerStopped(StopReason reason) implements ClusterEvent {}

  /** A new image is durable, with so many new partition leaders. */
  record ImageCommitted(ClusterImage image, long newLeaders) implements ClusterEvent {}

  /** The actor's cache has taken in so many new partition leaders. */
  record LeadersApplied(long newLeaders) implements ClusterEvent {}

  /** The group that the actor names has begun a rebalance. */
  record RebalanceStarted() implements ClusterEvent {}

  /** The group that the actor names has finished a rebalance. */
  record Rebalanced() implements ClusterEvent {}

  /** Why a controller gives a broker up. */
  enum FencingReason {
    SESSION_EXPIRED,
    REPLACED,
    SHUTTING_DOWN
  }

  /** Why a process ends by itself. */
  enum StopReason {
    SHUT_DOWN,
    SHUTDOWN_TIMED_OUT,
    REGISTRATION_TIMED_OUT
  }
}
