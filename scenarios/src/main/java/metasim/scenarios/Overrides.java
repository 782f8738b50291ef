package metasim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import metasim.scenarios.keys.ModelKeys;
import metasim.scenarios.keys.Secrets;
import metasim.scenarios.tree.Node;
import metasim.scenarios.tree.Origin;
import metasim.scenarios.tree.Problems;
import metasim.scenarios.tree.YamlTree;

/**
 * Values that replace a scenario's own, in order: a later one wins. A key is a path such as {@code
 * fleets.checkout.count}, or a bare Kafka setting. The value of a secret setting is dropped at
 * once.
 */
public final class Overrides {
  public static final Overrides NONE = new Overrides(Map.of());

  private final Map<String, Node> values;

  private Overrides(Map<String, Node> values) {
    this.values = values;
  }

  /** Reads {@code KEY=VALUE} arguments. Throws {@link InvalidScenarioException}. */
  public static Overrides parse(List<String> assignments) {
    Overrides overrides = NONE;
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals <= 0) {
        throw Origin.ARGUMENT.failure(
            Secrets.safeKey(assignment), "is not an override", "write it as KEY=VALUE");
      }
      overrides = overrides.with(assignment.substring(0, equals), assignment.substring(equals + 1));
    }
    return overrides;
  }

  /** From keys and values as {@link #asMap} gives them. */
  public static Overrides of(Map<String, String> values) {
    Overrides overrides = NONE;
    for (Map.Entry<String, String> entry : values.entrySet()) {
      overrides = overrides.with(entry.getKey(), entry.getValue());
    }
    return overrides;
  }

  /** As a scenario file writes them. */
  public static Overrides of(Node variant) {
    Map<String, Node> values = new LinkedHashMap<>();
    put(values, variant.asMapping());
    return new Overrides(values);
  }

  /** A value may be a list or a map in YAML's one-line form. An empty one restores the default. */
  public Overrides with(String key, String value) {
    Map<String, Node> changed = new LinkedHashMap<>(values);
    put(
        changed,
        new Node.Mapping(Map.of(key.strip(), node(key.strip(), value.strip())), Origin.ARGUMENT));
    return new Overrides(changed);
  }

  /** These, and then {@code later}. */
  public Overrides and(Overrides later) {
    Map<String, Node> changed = new LinkedHashMap<>(values);
    changed.keySet().removeAll(later.values.keySet());
    changed.putAll(later.values);
    return new Overrides(changed);
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** In order, each value as it could be typed after {@code --set KEY=}. */
  public Map<String, String> asMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    values.forEach(
        (key, value) ->
            texts.put(key, value instanceof Node.Scalar scalar ? scalar.text() : value.inline()));
    return texts;
  }

  /** With numbers as numbers and lists as lists. */
  public JsonNode json() {
    return new Node.Mapping(values, Origin.ARGUMENT).json();
  }

  void forEach(BiConsumer<String, Node> action) {
    values.forEach(action);
  }

  /** Nested keys become paths, so that a map changes only the keys that it names. */
  private static void put(Map<String, Node> values, Node.Mapping written) {
    for (Map.Entry<String, Node> entry : written.flatten(Overrides::isReplacedWhole)) {
      String key = entry.getKey();
      values.remove(key);
      values.put(key, Secrets.hide(key, entry.getValue()));
    }
  }

  private static boolean isReplacedWhole(String path) {
    return path.equals("cluster.racks")
        || path.equals("variants")
        || (path.startsWith("model.")
            && ModelKeys.names().contains(path.substring("model.".length())));
  }

  private static Node node(String key, String text) {
    if (text.isEmpty() || text.equals("null")) {
      return new Node.Empty(Origin.ARGUMENT);
    }
    if (Secrets.isSecretPath(key) || !(text.startsWith("[") || text.startsWith("{"))) {
      return new Node.Scalar(text, Origin.ARGUMENT);
    }
    try {
      Problems problems = new Problems();
      Node node = YamlTree.parse(text, line -> Origin.ARGUMENT, problems);
      problems.throwIfErrors();
      return node;
    } catch (InvalidScenarioException e) {
      Problem cause = e.problems().get(0);
      throw Origin.ARGUMENT.failure(key, cause.message(), cause.suggestion());
    }
  }
}
