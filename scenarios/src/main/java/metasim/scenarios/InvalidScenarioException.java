package metasim.scenarios;

import java.util.List;
import java.util.stream.Collectors;

/** Input that cannot be used. It holds every problem that was found, not only the first. */
public final class InvalidScenarioException extends RuntimeException {
  private final transient List<Problem> problems;

  private final transient List<Problem> warnings;

  public InvalidScenarioException(List<Problem> problems, List<Problem> warnings) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
    this.warnings = List.copyOf(warnings);
  }

  public InvalidScenarioException(Problem problem) {
    this(List.of(problem), List.of());
  }

  public List<Problem> problems() {
    return problems;
  }

  /** What else was noticed, such as a misspelt setting. It would not have stopped the run. */
  public List<Problem> warnings() {
    return warnings;
  }

  /** Whether all that is wrong is that a real client or broker would refuse the settings. */
  public boolean isRefusal() {
    return problems.stream().allMatch(problem -> problem.kind() == Problem.Kind.REFUSED);
  }
}
