package metasim.scenarios.tree;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import metasim.scenarios.InvalidScenarioException;
import metasim.scenarios.Limits;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Reads YAML with the parser under Jackson's, since Jackson's own hides anchors on scalars. */
public final class YamlTree {
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern TAB_INDENT = Pattern.compile("^ *\\t\\s*+[^#]");
  private static final Pattern CURLY_QUOTED =
      Pattern.compile("[\u201c\u201e\u2018].*[\u201d\u201c\u2019]");

  private YamlTree() {}

  /**
   * The text's only document. Faults that leave the tree usable go to {@code problems}. The others
   * are thrown.
   */
  public static Node parse(String text, IntFunction<Origin> origins, Problems problems) {
    List<Node> documents = documents(text, origins, problems);
    if (documents.size() > 1) {
      throw documents
          .get(1)
          .origin()
          .failure("", "a second YAML document starts here", "a file holds one scenario");
    }
    return documents.isEmpty() ? new Node.Empty(origins.apply(0)) : documents.get(0);
  }

  /** Every document that is not empty. The text may also be JSON. */
  public static List<Node> documents(String text, IntFunction<Origin> origins, Problems problems) {
    Optional<Node> json =
        text.stripLeading().matches("(?s)[{/].*")
            ? JsonTree.parse(text, origins, problems)
            : Optional.empty();
    if (json.isPresent()) {
      return List.of(json.get());
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    Parser parser = new ParserImpl(new StreamReader(tidy(text, origins)), options);
    List<Node> documents = new ArrayList<>();
    TreeBuilder tree = new TreeBuilder(origins, problems);
    try {
      while (!parser.checkEvent(Event.ID.StreamEnd)) {
        Event event = parser.getEvent();
        feed(event, tree);
        Node document = event.is(Event.ID.DocumentEnd) ? tree.root() : null;
        if (document != null && !(document instanceof Node.Empty)) {
          documents.add(document);
        }
      }
    } catch (MarkedYAMLException e) {
      throw explain(e, text, origins);
    } catch (YAMLException | IllegalArgumentException e) {
      throw origins
          .apply(0)
          .failure("", "is not valid YAML", "look for a stray backslash between double quotes");
    }
    return documents;
  }

  private static void feed(Event event, TreeBuilder tree) {
    int line = event.getStartMark().getLine() + 1;
    if (event instanceof ScalarEvent scalar) {
      String value = scalar.getValue();
      if (scalar.isPlain() && NULL.matcher(value).matches()) {
        tree.empty(line, scalar.getAnchor());
        return;
      }
      // A word processor or a chat turns straight quotes into curly ones.
      boolean curly = scalar.isPlain() && CURLY_QUOTED.matcher(value).matches();
      tree.scalar(
          curly ? value.substring(1, value.length() - 1) : value,
          line,
          event.getStartMark().getIndex(),
          event.getEndMark().getIndex(),
          scalar.getAnchor());
    } else if (event instanceof AliasEvent alias) {
      tree.alias(alias.getAnchor(), line);
    } else if (event instanceof CollectionStartEvent start) {
      tree.start(event.is(Event.ID.MappingStart), line, start.getAnchor());
    } else if (event instanceof CollectionEndEvent) {
      tree.end();
    }
  }

  /** Turns harmless tabs and no-break spaces into spaces. No character changes its place. */
  private static String tidy(String text, IntFunction<Origin> origins) {
    StringBuilder tidy = new StringBuilder(text.length() + 1);
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      number++;
      if (line.length() > Limits.LINE_LENGTH) {
        throw origins
            .apply(number)
            .failure(
                "",
                "the line is longer than the limit of " + Limits.LINE_LENGTH + " characters",
                "");
      }
      if (!StreamReader.isPrintable(line)) {
        throw origins.apply(number).failure("", "the line holds a control character", "remove it");
      }
      tidy.append((isTabIndented(line) ? line : line.replace('\t', ' ')).replace('\u00a0', ' '))
          .append('\n');
    }
    return tidy.toString();
  }

  private static boolean isTabIndented(String line) {
    return line.indexOf('\t') >= 0 && TAB_INDENT.matcher(line).lookingAt();
  }

  /** The parser's own message quotes the line, which may hold a secret. */
  private static InvalidScenarioException explain(
      MarkedYAMLException e, String text, IntFunction<Origin> origins) {
    String problem = Objects.toString(e.getProblem(), "");
    String context = Objects.toString(e.getContext(), "");
    boolean unclosed =
        context.contains("flow") || context.contains("quoted") || context.contains("simple key");
    Mark mark = unclosed && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
    List<String> upToFault = text.lines().limit(e.getProblemMark().getLine() + 1L).toList();
    for (int index = 0; index < upToFault.size(); index++) {
      if (isTabIndented(upToFault.get(index))) {
        return origins
            .apply(index + 1)
            .failure(
                "", "the line is indented with a tab, which YAML forbids", "indent with spaces");
      }
    }
    return origins
        .apply(mark.getLine() + 1)
        .failure("", "syntax error at column " + (mark.getColumn() + 1), advice(problem, context));
  }

  private static String advice(String problem, String context) {
    if (context.contains("flow")) {
      return "a bracket or brace is not closed, or a comma is missing";
    }
    if (context.contains("quoted")) {
      return "a quote is not closed, or a backslash needs doubling";
    }
    if (context.contains("simple key")) {
      return "a key needs a colon and a space after it, as in 'key: value'";
    }
    if (problem.contains("mapping values")) {
      return "check the indentation and the colon of the line above, and quote text that holds ': '";
    }
    return context.contains("block")
        ? "check the indentation"
        : "quote text that starts with a symbol";
  }
}
