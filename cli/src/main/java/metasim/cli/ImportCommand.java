package metasim.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import metasim.importers.ImportedScenario;
import metasim.importers.Importer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Prints a scenario built from your own client settings, logs and cluster files.",
    footer = {
      "  metasim import topics.txt producer.properties > my.yaml",
      "  metasim import kafka.yaml application.yml --profile prod > my.yaml",
      "  kcat -L -b localhost:9092 | metasim import - client.log > my.yaml"
    })
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Client or server .properties, Spring Boot settings, a client's log, the output of"
              + " kafka-topics --describe or kcat -L, Strimzi resources, Docker Compose or a"
              + " reassignment plan. - is standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      split = ",",
      description = "The Spring profiles to activate. Default: those that the files choose.")
  private List<String> profiles = new ArrayList<>();

  @Option(names = "--json", description = "Prints JSON, which has no comments, instead of YAML.")
  private boolean json;

  @Override
  public Integer call() {
    Importer importer = new Importer();
    for (Path file : new LinkedHashSet<>(files)) {
      if (file.toString().equals("-")) {
        importer.add(System.in, "stdin");
      } else {
        importer.add(file);
      }
    }
    ImportedScenario scenario = importer.build(profiles);
    terminal().print(json ? scenario.json() : scenario.yaml());
    scenario.notes().forEach(note -> terminal().tell("note: " + note));
    terminal()
        .tell(
            scenario.placeholders().size()
                + " values that the files cannot say are placeholders. Check them before you trust a result"
                + (json ? ":" : "; each is marked PLACEHOLDER."));
    if (json) {
      scenario.placeholders().forEach(line -> terminal().tell("  " + line));
    }
    return ExitStatus.DONE;
  }
}
