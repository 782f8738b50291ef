package metasim.importers.draft;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import metasim.importers.facts.Sourced;

/** Writes YAML a line at a time, with a comment beside each value, which no YAML library does. */
final class YamlWriter {
  private static final int COMMENT_COLUMN = 44;
  private static final int ITEMS_PER_LINE = 6;
  private static final int NUMBERS_PER_LINE = 24;
  private static final Pattern PLAIN =
      Pattern.compile("(?i)(?!(y|n|yes|no|on|off|true|false|null)$)_*[a-z][\\w.-]*");

  private final StringBuilder text = new StringBuilder();

  /** A name, quoted if YAML would take it for something else. */
  static String name(String name) {
    return PLAIN.matcher(name).matches() ? name : '"' + name + '"';
  }

  void line(String line) {
    text.append(line).append('\n');
  }

  void line(String line, String comment) {
    line(line + " ".repeat(Math.max(2, COMMENT_COLUMN - line.length())) + "# " + comment);
  }

  void value(String key, Sourced<?> value) {
    line(key + ": " + value.value(), value.source());
  }

  /** A list of numbers, or of lists of them, over as many lines as it needs. */
  void list(String key, List<?> items, String comment) {
    int perLine = items.get(0) instanceof List ? ITEMS_PER_LINE : NUMBERS_PER_LINE;
    if (items.size() <= perLine) {
      line(key + ": " + items, comment);
      return;
    }
    String indent = " ".repeat(key.length() - key.stripLeading().length() + 2);
    line(key + ":", comment);
    for (int from = 0; from < items.size(); from += perLine) {
      int to = Math.min(items.size(), from + perLine);
      String part =
          items.subList(from, to).stream().map(Object::toString).collect(Collectors.joining(", "));
      line(indent + (from == 0 ? "[" : " ") + part + (to == items.size() ? "]" : ","));
    }
  }

  void config(String indent, Map<String, Sourced<String>> settings) {
    if (!settings.isEmpty()) {
      line(indent + "config:");
      settings.forEach((key, value) -> value(indent + "  " + key, value));
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
