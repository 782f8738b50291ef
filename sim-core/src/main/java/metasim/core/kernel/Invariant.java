package metasim.core.kernel;

/** Something that must hold after every event. Tests check these; a normal run does not. */
public interface Invariant {
  /** Throws an {@link IllegalStateException} that says what is wrong. */
  void check();
}
