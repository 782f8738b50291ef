package metasim.studies.random;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A YAML map on one line. */
final class Flow {
  private final Map<String, String> entries = new LinkedHashMap<>();

  Flow put(String key, Object value) {
    entries.put(key, value.toString());
    return this;
  }

  Flow putIf(boolean wanted, String key, Object value) {
    return wanted ? put(key, value) : this;
  }

  Flow putAll(Map<String, String> more) {
    entries.putAll(more);
    return this;
  }

  Flow millis(String key, int millis) {
    return put(key, millis + "ms");
  }

  @Override
  public String toString() {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
