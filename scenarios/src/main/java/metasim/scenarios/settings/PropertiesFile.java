package metasim.scenarios.settings;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** Reads {@code .properties} text as {@link Properties} does, but keeps order and line numbers. */
public final class PropertiesFile {
  /** As in a Windows path. {@link Properties} would refuse the whole file for it. */
  private static final Pattern BROKEN_UNICODE_ESCAPE =
      Pattern.compile("\\\\(?=u(?!\\p{XDigit}{4}))");

  /** One setting, without the spaces around its value, and the line on which it starts. */
  public record Entry(String key, String value, int line) {}

  private PropertiesFile() {}

  /** The entries in file order. A key may repeat; the last one counts. */
  public static List<Entry> parse(String text) {
    List<String> lines = text.replace('\u00a0', ' ').lines().map(String::strip).toList();
    List<Entry> entries = new ArrayList<>();
    int next = 0;
    while (next < lines.size()) {
      int first = next++;
      if (lines.get(first).startsWith("#") || lines.get(first).startsWith("!")) {
        continue;
      }
      while (next < lines.size() && isContinued(lines.get(next - 1))) {
        next++;
      }
      Properties entry = load(String.join("\n", lines.subList(first, next)));
      for (String key : entry.stringPropertyNames()) {
        entries.add(new Entry(key, entry.getProperty(key, "").strip(), first + 1));
      }
    }
    return List.copyOf(entries);
  }

  private static boolean isContinued(String line) {
    // Two backslashes stand for one, and continue nothing.
    return line.replace("\\\\", "").endsWith("\\");
  }

  private static Properties load(String entry) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(BROKEN_UNICODE_ESCAPE.matcher(entry).replaceAll("/")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties;
  }
}
