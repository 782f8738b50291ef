package metasim.core.metadata;

/** A host's IP address. The network makes one for each host, so {@code ==} compares them. */
public final class Address {
  private final int index;

  public Address(int index) {
    this.index = index;
  }

  /** Counts from 0 within a run. */
  public int index() {
    return index;
  }
}
