package metasim.cli;

import java.util.List;
import java.util.stream.Stream;
import metasim.scenarios.Expectation;
import metasim.studies.plan.Subject;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What to simulate. */
final class ScenarioOptions extends DocumentOptions {
  @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: 1.")
  long seed = 1;

  @Option(names = "--exact", description = "Simulates every record, with no fast-forward.")
  boolean exact;

  Subject subject(CommandSpec command) {
    return Subject.of(document(), RepeatCommand.of(command));
  }

  /** The scenario's {@code expect} lines, and then those given. */
  List<Expectation> expectations(Subject subject, List<String> given, Terminal terminal) {
    List<Expectation> own = subject.base().accepted().expectations();
    if (outdatesExpectations()) {
      terminal.tell(
          "note: the expect lines of "
              + subject.document().sourceName()
              + " are not checked, since --set changes what they describe. Give your own with --expect.");
      own = List.of();
    }
    return Stream.concat(own.stream(), given.stream().map(Expectation::parse)).toList();
  }
}
