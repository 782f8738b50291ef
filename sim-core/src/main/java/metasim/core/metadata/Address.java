package metasim.core.metadata;

/** The name that a host advertises. The network makes each once, so {@code ==} compares them. */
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
