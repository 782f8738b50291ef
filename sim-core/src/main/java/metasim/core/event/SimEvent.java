package metasim.core.event;

/**
 * Something that happened in a run.
 *
 * @param actor the server, client or fleet concerned, such as {@code broker-2}; empty if none is
 */
public record SimEvent(long timeUs, String actor, Detail detail) {
  /** What happened. */
  public sealed interface Detail permits ClientEvent {}
}
