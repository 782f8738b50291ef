package metasim.core.result;

/**
 * A step on the way from a fault to recovery.
 *
 * @param subject the node or fleet concerned, such as {@code broker-2}; empty if there is none
 * @param text the step in a few words, such as {@code crash broker-2}
 */
public record Milestone(double timeMs, Kind kind, String subject, String text) {
  /** The steps, roughly in the order in which they follow a fault. */
  public enum Kind {
    /** A scenario event, or one step of a rolling restart, took place. */
    EVENT,
    /** A node noticed that the active controller was gone. */
    ELECTION_STARTED,
    /** A new controller became active. */
    CONTROLLER_ELECTED,
    /** The controller gave a broker up: it fenced it, or saw its ZooKeeper node go. */
    BROKER_FENCED,
    BROKER_UNFENCED,
    /** A broker's process ended after a controlled shutdown. */
    BROKER_STOPPED,
    /** A change of partition leaders became durable. */
    LEADERS_COMMITTED,
    /** A broker's cache took in a change of partition leaders. */
    LEADERS_APPLIED,
    /** A consumer group finished a rebalance. */
    REBALANCED,
    /** The last stall in a fleet ended, for one {@link Incident}. */
    FLEET_RECOVERED
  }
}
