package metasim.importers.text;

import java.util.List;
import java.util.Map;

/**
 * A YAML scalar, list or map, with its line. Asking for a part that is absent gives an empty node.
 */
public record YamlNode(int line, String text, List<YamlNode> items, Map<String, YamlNode> fields) {
  public static final YamlNode ABSENT = new YamlNode(0, "", List.of(), Map.of());

  public YamlNode get(String... path) {
    YamlNode node = this;
    for (String key : path) {
      node = node.fields.getOrDefault(key, ABSENT);
    }
    return node;
  }

  public boolean isPresent() {
    return line > 0;
  }

  /** The texts of a list, or a scalar's own. */
  public List<String> texts() {
    return text.isEmpty() ? items.stream().map(YamlNode::text).toList() : List.of(text);
  }
}
