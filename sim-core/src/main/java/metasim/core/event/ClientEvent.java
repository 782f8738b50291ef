package metasim.core.event;

/** What one client did or learnt. These are built only for a client that is traced. */
public sealed interface ClientEvent extends SimEvent.Detail {
  /** A line of prose. */
  record Line(String text) implements ClientEvent {}
}
