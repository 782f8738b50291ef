package metasim.cli;

import java.util.ArrayList;
import java.util.List;
import metasim.scenarios.Expectation;
import metasim.studies.plan.Subject;
import metasim.studies.search.Constraints;
import picocli.CommandLine.Option;

/** A search under constraints. */
abstract class SearchCommand extends StudyCommand {
  @Option(
      names = {"--expect", "--where"},
      paramLabel = "CONDITION",
      description =
          "A constraint, such as 'recovery_s < 13'. Repeatable. Unless one names them, failed_records and unrecovered_clients must be 0.")
  private List<String> conditions = new ArrayList<>();

  final Constraints constraints(Subject subject) {
    return new Constraints(subject, conditions.stream().map(Expectation::parse).toList());
  }
}
