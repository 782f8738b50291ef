package metasim.scenarios.tree;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable part of a document. Scalars stay text until a key gives them a type, so that {@code
 * 3.10} is not 3.1 and a quoted number is a number.
 */
public sealed interface Node {

  /** For the value of a key, where that key is. */
  Origin origin();

  /** On one line, as it could be typed after {@code --set KEY=}. */
  String inline();

  JsonNode json();

  /**
   * The part below these keys. Where there is none, an empty node that is not {@link #isPresent}.
   */
  default Node at(String... path) {
    Node node = this;
    for (String key : path) {
      node = node.entries().getOrDefault(key, new Empty(Origin.NOWHERE));
    }
    return node;
  }

  default boolean isPresent() {
    return origin() != Origin.NOWHERE;
  }

  default int line() {
    return origin().line();
  }

  /** Empty unless this is a scalar. */
  default String text() {
    return "";
  }

  /** None unless this is a list. */
  default List<Node> items() {
    return List.of();
  }

  /** None unless this is a mapping. */
  default Map<String, Node> entries() {
    return Map.of();
  }

  /** The texts of a list, or a scalar's own. */
  default List<String> texts() {
    return text().isEmpty() ? items().stream().map(Node::text).toList() : List.of(text());
  }

  /** The node itself if it is a mapping; else one with no entries. */
  default Mapping asMapping() {
    return new Mapping(entries(), origin());
  }

  /** A scalar is marked as an override. Anything else is checked where it was written. */
  default Node asOverride() {
    return this instanceof Scalar scalar ? new Scalar(scalar.text(), origin().asOverride()) : this;
  }

  /** A key with nothing after it. */
  record Empty(Origin origin) implements Node {
    @Override
    public String inline() {
      return "null";
    }

    @Override
    public JsonNode json() {
      return JsonNodeFactory.instance.nullNode();
    }
  }

  /** Text, and the code points of the document that spell it; both are -1 if unknown. */
  record Scalar(String text, Origin origin, int start, int end) implements Node {
    private static final Pattern PLAIN = Pattern.compile("[\\w./+-]+");
    private static final Pattern NUMBER =
        Pattern.compile("0|-?[1-9]\\d{0,17}|-?(0|[1-9]\\d{0,8})\\.\\d{0,5}[1-9]");

    public Scalar(String text, Origin origin) {
      this(text, origin, -1, -1);
    }

    @Override
    public String inline() {
      boolean plain = PLAIN.matcher(text).matches() && !text.equalsIgnoreCase("null");
      return plain
          ? text
          : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** A number or a flag only if it reads back as the same text. */
    @Override
    public JsonNode json() {
      JsonNodeFactory json = JsonNodeFactory.instance;
      if (text.equals("true") || text.equals("false")) {
        return json.booleanNode(text.equals("true"));
      }
      if (!NUMBER.matcher(text).matches()) {
        return json.textNode(text);
      }
      BigDecimal number = new BigDecimal(text);
      if (number.scale() > 0) {
        return json.numberNode(number.doubleValue());
      }
      long whole = number.longValue();
      return whole == (int) whole ? json.numberNode((int) whole) : json.numberNode(whole);
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Origin origin) implements Node {
    @Override
    public String inline() {
      return items.stream().map(Node::inline).collect(Collectors.joining(", ", "[", "]"));
    }

    @Override
    public JsonNode json() {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      items.forEach(item -> array.add(item.json()));
      return array;
    }
  }

  /** Keys and values, in the order in which they were written. */
  record Mapping(Map<String, Node> entries, Origin origin) implements Node {

    @Override
    public String inline() {
      return entries.entrySet().stream()
          .map(
              entry ->
                  new Scalar(entry.getKey(), origin).inline() + ": " + entry.getValue().inline())
          .collect(Collectors.joining(", ", "{", "}"));
    }

    @Override
    public JsonNode json() {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      entries.forEach((key, value) -> object.set(key, value.json()));
      return object;
    }

    public @Nullable Node get(String key) {
      return entries.get(key);
    }

    public Mapping child(String key) {
      return get(key) instanceof Mapping child ? child : new Mapping(Map.of(), origin);
    }

    /** The key goes last, so that it wins over any alias of it. An empty value removes it. */
    public Mapping with(String key, Node value) {
      Map<String, Node> changed = new LinkedHashMap<>(entries);
      changed.remove(key);
      if (!(value instanceof Empty)) {
        changed.put(key, value);
      }
      return new Mapping(changed, origin);
    }

    /** With nested keys joined by dots, down to the keys that {@code isLeaf} accepts. */
    public List<Map.Entry<String, Node>> flatten(Predicate<String> isLeaf) {
      List<Map.Entry<String, Node>> flat = new ArrayList<>();
      entries.forEach(
          (key, value) -> {
            if (value instanceof Mapping nested && !isLeaf.test(key)) {
              nested
                  .flatten(rest -> isLeaf.test(key + "." + rest))
                  .forEach(leaf -> flat.add(Map.entry(key + "." + leaf.getKey(), leaf.getValue())));
            } else {
              flat.add(Map.entry(key, value));
            }
          });
      return flat;
    }
  }
}
