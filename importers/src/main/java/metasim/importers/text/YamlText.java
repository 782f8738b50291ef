package metasim.importers.text;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import metasim.scenarios.InvalidScenarioException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads YAML documents with their anchors and merges resolved, and every scalar as written. */
public final class YamlText {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_NODES = 2_000_000;

  /** Maven fills in {@code @name@} before Spring reads the file. As it stands it is not YAML. */
  private static final Pattern BUILD_PLACEHOLDER = Pattern.compile("(?m)(?<=[:-] )@([\\w.-]+)@ *$");

  private final InputFile file;
  private int nodes;

  private YamlText(InputFile file) {
    this.file = file;
  }

  public static List<YamlNode> documents(InputFile file) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_NODES);
    options.setCodePointLimit(Integer.MAX_VALUE);
    String text = BUILD_PLACEHOLDER.matcher(file.text()).replaceAll("\\${$1}");
    boolean json = text.stripLeading().startsWith("{");
    YamlText reader = new YamlText(file);
    List<YamlNode> documents = new ArrayList<>();
    try {
      for (Node document :
          new Yaml(options).composeAll(new StringReader(json ? text.replace('\t', ' ') : text))) {
        documents.add(reader.convert(document, 0));
      }
    } catch (MarkedYAMLException e) {
      // The parser's own message quotes the text, which may be a secret.
      throw reader.syntaxError(e.getProblemMark().getLine() + 1);
    } catch (YAMLException e) {
      throw file.error("is not valid YAML: it holds control characters or nests too deeply");
    }
    return documents;
  }

  private InvalidScenarioException syntaxError(int line) {
    String text = line <= file.lines().size() ? file.lines().get(line - 1) : "";
    return file.error(
        line,
        text.matches(" *\\t.*")
            ? "is indented with a tab, which YAML forbids; use spaces"
            : "is not valid YAML; check the indentation, quotes and anchors on this line and above it");
  }

  private YamlNode convert(Node node, int depth) {
    int line = node.getStartMark().getLine() + 1;
    if (depth > MAX_DEPTH || ++nodes > MAX_NODES) {
      throw file.error(line, "its aliases expand without bound; write the values out");
    }
    if (node instanceof MappingNode map) {
      return new YamlNode(line, "", List.of(), fields(map, depth));
    }
    if (node instanceof SequenceNode list) {
      return new YamlNode(
          line,
          "",
          list.getValue().stream().map(item -> convert(item, depth + 1)).toList(),
          Map.of());
    }
    String text =
        node instanceof ScalarNode scalar && !node.getTag().equals(Tag.NULL)
            ? scalar.getValue()
            : "";
    return new YamlNode(line, text.strip(), List.of(), Map.of());
  }

  private Map<String, YamlNode> fields(MappingNode map, int depth) {
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    Set<String> written = new HashSet<>();
    for (NodeTuple entry : map.getValue()) {
      YamlNode key = convert(entry.getKeyNode(), depth + 1);
      YamlNode value = convert(entry.getValueNode(), depth + 1);
      if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
        value.fields().forEach(fields::putIfAbsent);
        value.items().forEach(merged -> merged.fields().forEach(fields::putIfAbsent));
      } else if (key.text().isEmpty()) {
        throw file.error(
            key.line(), "has a key that is not text; if this is a template, render it first");
      } else if (written.add(key.text())) {
        fields.put(key.text(), value);
      } else {
        throw file.error(
            key.line(), "repeats a key of the same map; keep one, or put --- between documents");
      }
    }
    return fields;
  }
}
