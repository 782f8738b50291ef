package metasim.importers;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.List;
import metasim.importers.draft.ScenarioDraft;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * A scenario that runs as it stands.
 *
 * @param yaml with each value's source, or a mark that it is a placeholder, in a comment
 * @param notes conflicts, and what was left out or changed; the YAML repeats them
 */
public record ImportedScenario(String yaml, List<String> notes) {
  /** The same scenario, without the comments. */
  public String json() {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    YAMLMapper mapper = new YAMLMapper(YAMLFactory.builder().loaderOptions(options).build());
    try {
      return mapper.readTree(yaml).toPrettyString() + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("The importer wrote invalid YAML", e);
    }
  }

  /** The lines with a value that no file gave, each with what to put there. */
  public List<String> placeholders() {
    return yaml.lines()
        .filter(line -> !line.startsWith("#") && line.contains(ScenarioDraft.PLACEHOLDER))
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
