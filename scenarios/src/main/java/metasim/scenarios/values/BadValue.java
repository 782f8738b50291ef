package metasim.scenarios.values;

import metasim.scenarios.Problem;
import metasim.scenarios.tree.Origin;

/** A value that makes no sense. Whoever catches it knows the file, the line and the key. */
public final class BadValue extends RuntimeException {

  private final String suggestion;

  public BadValue(String problem, String suggestion) {
    super(problem, null, false, false);

    this.suggestion = suggestion;
  }

  public Problem at(Origin origin, String key) {
    return origin.problem(Problem.Kind.ERROR, key, String.valueOf(getMessage()), suggestion);
  }
}
