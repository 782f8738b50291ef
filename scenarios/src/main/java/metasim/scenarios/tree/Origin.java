package metasim.scenarios.tree;

import metasim.scenarios.InvalidScenarioException;
import metasim.scenarios.Problem;

/**
 * Where a value was written.
 *
 * @param line from 1; 0 if there is none
 * @param override whether it replaces what the scenario itself says
 */
public record Origin(String file, int line, boolean override) {
  public static final Origin ARGUMENT = new Origin("", 0, true);
  static final Origin NOWHERE = new Origin("", 0, false);

  public static Origin of(String file, int line) {
    return new Origin(file, line, false);
  }

  public Origin asOverride() {
    return new Origin(file, line, true);
  }

  public Problem problem(Problem.Kind kind, String key, String message, String suggestion) {
    return new Problem(kind, file, line, key, message, suggestion);
  }

  public InvalidScenarioException failure(String key, String message, String suggestion) {
    return new InvalidScenarioException(problem(Problem.Kind.ERROR, key, message, suggestion));
  }

  /** Such as {@code my.yaml:12}. */
  public String label() {
    if (override) {
      return "override";
    }
    return line > 0 ? file + ":" + line : file;
  }
}
