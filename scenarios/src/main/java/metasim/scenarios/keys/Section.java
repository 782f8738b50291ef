package metasim.scenarios.keys;

import java.util.ArrayList;
import java.util.List;
import metasim.scenarios.values.ValueType;

/** The keys that one kind of mapping takes, in the order in which they are written out. */
public record Section(String name, List<Key<?>> keys) {
  /** An empty one, to which each key is added as it is declared. */
  Section(String name) {
    this(name, new ArrayList<>());
  }

  <T> Key<T> add(Key<T> key) {
    keys.add(key);
    return key;
  }

  <T> Key<T> required(String key, ValueType<T> type, String meaning) {
    return add(Key.required(key, type, meaning));
  }

  <T> Key<T> optional(String key, ValueType<T> type, String meaning) {
    return add(Key.optional(key, type, meaning));
  }

  <T> Key<T> withDefault(String key, ValueType<T> type, String defaultText, String meaning) {
    return add(Key.withDefault(key, type, defaultText, meaning));
  }

  public List<String> keyNames() {
    return keys.stream().map(Key::name).toList();
  }
}
