package metasim.scenarios.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import metasim.scenarios.InvalidScenarioException;
import metasim.scenarios.Problem;

/**
 * Gathers what is wrong with a document, so that its author hears all of it at once. The lists are
 * bounded, since finding a suggestion for each of a million mistakes would take minutes.
 */
public final class Problems {
  private static final int ERRORS_MAX = 100;
  private static final int OTHERS_MAX = 500;

  private final Set<Problem> errors = new LinkedHashSet<>();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final Set<Problem> notes = new LinkedHashSet<>();

  /** Too many errors end the reading at once, with an {@link InvalidScenarioException}. */
  public void add(Problem problem) {
    if (!problem.kind().isFatal()) {
      Set<Problem> group = problem.kind() == Problem.Kind.NOTE ? notes : warnings;
      if (group.size() < OTHERS_MAX) {
        group.add(problem);
      }
    } else if (errors.add(problem) && errors.size() >= ERRORS_MAX) {
      throwIfErrors();
    }
  }

  public void error(Origin origin, String key, String message, String suggestion) {
    add(origin.problem(Problem.Kind.ERROR, key, message, suggestion));
  }

  public void warn(Origin origin, String key, String message, String suggestion) {
    add(origin.problem(Problem.Kind.WARNING, key, message, suggestion));
  }

  public boolean hasErrors() {
    return !errors.isEmpty();
  }

  public boolean hasRoomForWarnings() {
    return warnings.size() < OTHERS_MAX;
  }

  public void throwIfErrors() {
    if (hasErrors()) {
      throw new InvalidScenarioException(errors(), warnings());
    }
  }

  public List<Problem> errors() {
    return byLine(errors, ERRORS_MAX);
  }

  public List<Problem> warnings() {
    return byLine(warnings, OTHERS_MAX);
  }

  public List<Problem> notes() {
    return byLine(notes, OTHERS_MAX);
  }

  private static List<Problem> byLine(Set<Problem> group, int max) {
    List<Problem> sorted = new ArrayList<>(group);
    sorted.sort(
        Comparator.comparing(Problem::file, Comparator.reverseOrder())
            .thenComparingInt(Problem::line));
    if (sorted.size() >= max) {
      sorted.add(
          new Problem(sorted.get(0).kind(), "", 0, "", "only the first " + max + " are shown", ""));
    }
    return List.copyOf(sorted);
  }
}
