package metasim.core.event;

/** The broker at the other end of a client's connection, and how the client came to know it. */
public record Peer(int brokerId, Kind kind) {
  /** A client may hold one connection of each kind to the same broker. */
  public enum Kind {
    BOOTSTRAP,
    LISTED,
    COORDINATOR
  }
}
