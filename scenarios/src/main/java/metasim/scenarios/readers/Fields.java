package metasim.scenarios.readers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import metasim.scenarios.Problem;
import metasim.scenarios.keys.Key;
import metasim.scenarios.keys.Secrets;
import metasim.scenarios.keys.Section;
import metasim.scenarios.tree.Node;
import metasim.scenarios.tree.Problems;
import metasim.scenarios.values.BadValue;
import metasim.scenarios.values.Spelling;
import metasim.scenarios.values.Types;

/**
 * One mapping of a document, read against its {@link Section}. A wrong value is reported and reads
 * as absent, so that reading goes on. What was read, defaults included, is kept as {@link #json}.
 */
final class Fields {
  private final Node.Mapping mapping;
  private final Section section;
  private final String path;
  private final Problems problems;
  private final Map<String, Supplier<JsonNode>> resolved = new HashMap<>();

  Fields(Node node, Section section, String path, Problems problems) {
    this.mapping = node.asMapping();
    this.section = section;
    this.path = path;
    this.problems = problems;
    if (node instanceof Node.Mapping || node instanceof Node.Empty) {
      checkKeys();
    } else {
      problems.error(
          node.origin(),
          path,
          "must be keys and values",
          "a "
              + section.name()
              + " needs "
              + String.join(
                  " and ", section.keys().stream().filter(Key::required).map(Key::name).toList()));
    }
  }

  private void checkKeys() {
    List<String> known = section.keyNames();
    Set<String> misspelt = new HashSet<>();
    mapping
        .entries()
        .forEach(
            (name, value) -> {
              if (!known.contains(name)) {
                Spelling.nearest(name, known).ifPresent(misspelt::add);
                problems.error(
                    value.origin(),
                    pathOf(Secrets.safeKey(name)),
                    "unknown key",
                    suggestFor(name, known));
              }
            });
    for (Key<?> key : section.keys()) {
      if (key.required() && !has(key) && !misspelt.contains(key.name())) {
        error(key, "is missing", "");
      }
    }
  }

  private static String suggestFor(String name, List<String> known) {
    if (name.contains(":") || name.contains("=")) {
      return "a key needs a colon and a space after it, as in 'key: value'";
    }
    boolean isSetting = name.contains(".") && Spelling.nearest(name, known).isEmpty();
    return isSetting
        ? "Kafka's settings go under the config of a fleet, a topic or the cluster"
        : Spelling.suggest(name, known);
  }

  Problems problems() {
    return problems;
  }

  String path() {
    return path;
  }

  String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  boolean has(Key<?> key) {
    return mapping.get(key.name()) != null;
  }

  /** The value as written, for its own reader to take apart. */
  Node node(Key<?> key) {
    return Objects.requireNonNullElse(mapping.get(key.name()), new Node.Empty(mapping.origin()));
  }

  /** Empty if the key is absent or its value is wrong. */
  <T> Optional<T> find(Key<T> key) {
    return has(key) ? attempt(key, () -> keep(key, key.type().read(node(key)))) : Optional.empty();
  }

  /** The same, after a further step that may throw a {@link BadValue}. */
  <T, R> Optional<R> find(Key<T> key, Function<T, R> step) {
    return find(key).flatMap(value -> attempt(key, () -> step.apply(value)));
  }

  /** The value, or else the key's own default. */
  <T> T get(Key<T> key) {
    return find(key).orElseGet(() -> keep(key, key.defaultValue()));
  }

  /** Runs a step that depends on the key's value, and reports a {@link BadValue} at that key. */
  <T> Optional<T> attempt(Key<?> key, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (BadValue e) {
      problems.add(e.at(node(key).origin(), pathOf(key.name())));
      return Optional.empty();
    }
  }

  /** Makes a value part of the resolved scenario. */
  <T> T keep(Key<T> key, T value) {
    resolved.put(key.name(), () -> key.type().write(value));
    return value;
  }

  void keepJson(Key<?> key, JsonNode json) {
    resolved.put(key.name(), () -> json);
  }

  /** The key's default, with a warning if it was set although it means nothing here. */
  <T> T unused(Key<T> key, String why) {
    warnIfSet(key, why);
    return key.defaultValue();
  }

  void warnIfSet(Key<?> key, String why) {
    if (has(key)) {
      warn(key, "has no effect " + why, "");
    }
  }

  /** The entries of a key that takes any names. */
  Node.Mapping entries(Key<Node> key) {
    Node node = node(key);
    if (node instanceof Node.Scalar || node instanceof Node.Sequence) {
      error(key, "must be keys and values", "write each as 'key: value', with no dash before it");
    }
    return node.asMapping();
  }

  Fields child(Key<Node> key, Section kind) {
    // The key's absence is reported already, so that of its own keys need not be.
    Fields child =
        new Fields(node(key), kind, pathOf(key.name()), has(key) ? problems : new Problems());
    resolved.put(key.name(), child::json);
    return child;
  }

  /**
   * The mappings in a list. Items for which {@code kindOf}, given the item and its path, has no
   * section are left out.
   */
  List<Fields> children(
      Key<Node> key, int countMax, BiFunction<Node, String, Optional<Section>> kindOf) {
    List<Node> items = Types.items(node(key));
    List<Fields> children = new ArrayList<>();
    if (items.size() > countMax) {
      error(key, "has " + items.size() + " entries, which is over the limit of " + countMax, "");
    } else if (node(key) instanceof Node.Mapping || node(key) instanceof Node.Scalar) {
      error(key, "must be a list", "start each entry with a dash and a space");
    } else {
      for (int index = 0; index < items.size(); index++) {
        Node item = items.get(index);
        String name =
            item.at("name") instanceof Node.Scalar own ? own.text() : String.valueOf(index + 1);
        String itemPath = pathOf(key.name() + "." + name);
        kindOf
            .apply(item, itemPath)
            .ifPresent(kind -> children.add(new Fields(item, kind, itemPath, problems)));
      }
    }
    if (has(key)) {
      resolved.put(
          key.name(),
          () ->
              JsonNodeFactory.instance
                  .arrayNode()
                  .addAll(children.stream().map(Fields::json).toList()));
    }
    return children;
  }

  List<Fields> children(Key<Node> key, int countMax, Section kind) {
    return children(key, countMax, (item, itemPath) -> Optional.of(kind));
  }

  Node.Mapping mapping() {
    return mapping;
  }

  void error(Key<?> key, String message, String suggestion) {
    report(Problem.Kind.ERROR, key, message, suggestion);
  }

  void warn(Key<?> key, String message, String suggestion) {
    report(Problem.Kind.WARNING, key, message, suggestion);
  }

  void report(Problem.Kind kind, Key<?> key, String message, String suggestion) {
    problems.add(node(key).origin().problem(kind, pathOf(key.name()), message, suggestion));
  }

  JsonNode json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Key<?> key : section.keys()) {
      Supplier<JsonNode> value = resolved.get(key.name());
      if (value != null) {
        json.set(key.name(), value.get());
      }
    }
    return json;
  }
}
