package metasim.importers.formats;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import metasim.importers.facts.Sourced;

/** The properties of the documents that are active. Later ones win. */
record SpringEnvironment(List<SpringDocument> documents) {
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][\\w.-]{0,99}");
  private static final int MAX_STEPS = 200;
  private static final int MAX_LENGTH = 100_000;

  List<SpringDocument.Property> properties() {
    return documents.stream().flatMap(document -> document.properties().stream()).toList();
  }

  /** A value with its placeholders filled in. */
  Optional<Sourced<String>> get(String name) {
    return find(name).map(this::resolve);
  }

  private Optional<Sourced<String>> find(String name) {
    return documents.stream()
        .flatMap(document -> document.find(name).stream())
        .reduce((earlier, later) -> later);
  }

  /**
   * Fills in each {@code ${name:default}} from other keys or else from its default. The process's
   * environment is not the application's, so a placeholder with neither stays, as {@code ${name}}.
   */
  Sourced<String> resolve(Sourced<String> written) {
    String text = written.value();
    String source = written.source();
    for (int step = 0; step < MAX_STEPS && text.length() < MAX_LENGTH; step++) {
      int start = text.indexOf("${");
      int end = start < 0 ? -1 : closingBrace(text, start);
      if (end < 0) {
        break;
      }
      String[] parts = text.substring(start + 2, end).split(":", 2);
      Optional<Sourced<String>> defined = find(parts[0]);
      if (defined.isEmpty() && parts.length == 1) {
        break;
      }
      if (defined.isEmpty() && VARIABLE.matcher(parts[0]).matches()) {
        source = written.source() + ", unless " + parts[0] + " is set";
      }
      text =
          text.substring(0, start)
              + defined.map(Sourced::value).orElseGet(() -> parts[1])
              + text.substring(end + 1);
    }
    return new Sourced<>(text, source);
  }

  private static int closingBrace(String text, int start) {
    int depth = 0;
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) == '{') {
        depth++;
      } else if (text.charAt(i) == '}' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }
}
