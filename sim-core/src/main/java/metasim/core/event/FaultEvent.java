package metasim.core.event;

/**
 * Something that the scenario does: one of its events, one step of a rolling restart, or a fleet's
 * cold start. It is emitted just before it takes effect.
 */
public sealed interface FaultEvent extends SimEvent.Detail {
  /** In a few words, such as {@code crash broker-2}. */
  String label();

  /** A fault begins, and gets the next id. */
  record Started(String label, boolean hasEffect) implements FaultEvent {}

  /** A fault that was given a length is over. The event has that fault's id. */
  record Ended(String label) implements FaultEvent {}
}
