package metasim.core.event;

/** A client's place in the scenario: its fleet's position, and its own in that fleet. */
public record ClientId(int fleet, int index) {
  /** A client outside the fleets. */
  public static final ClientId NONE = new ClientId(-1, -1);
}
