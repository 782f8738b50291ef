package metasim.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import metasim.scenarios.BundledScenarios;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Lists the bundled scenarios.", footer = "  metasim list")
final class ListCommand extends Subcommand {
  @Option(names = "--json", description = "Prints the list as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    StringBuilder text = new StringBuilder();
    int width = BundledScenarios.names().stream().mapToInt(String::length).max().orElse(0) + 2;
    for (String name : BundledScenarios.names()) {
      String description = BundledScenarios.description(name);
      list.addObject().put("name", name).put("description", description);
      text.append(name + " ".repeat(width - name.length()) + description.stripTrailing() + "\n");
    }
    terminal().print(json ? list.toPrettyString() : text.toString());
    return ExitStatus.DONE;
  }
}
