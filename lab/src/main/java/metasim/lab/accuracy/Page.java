package metasim.lab.accuracy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import metasim.lab.recording.LabException;

/** A Markdown page whose marked blocks are generated, and whose other text is written by hand. */
record Page(String text) {
  private static final String END = "<!-- end -->";

  Page withBlock(String name, String content) {
    Matcher block = find(name);
    return new Page(
        text.substring(0, block.start(1)) + "\n" + content + "\n" + text.substring(block.end(1)));
  }

  static String table(List<String> headings, List<List<String>> rows) {
    return row(headings)
        + "|---".repeat(headings.size())
        + "|\n"
        + rows.stream().map(Page::row).collect(Collectors.joining());
  }

  /** Keeps a name from being read as markup. */
  static String escape(String name) {
    return name.replaceAll("[\\\\|<>\\[\\]*_`&]", "\\\\$0").replaceAll("\\s", " ");
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private Matcher find(String name) {
    String start = "<!-- generated: " + name + " -->\n";
    Matcher block =
        Pattern.compile(Pattern.quote(start) + "(.*?)" + END, Pattern.DOTALL).matcher(text);
    if (!block.find()) {
      throw new LabException("the page lacks a block from " + start.strip() + " to " + END);
    }
    return block;
  }
}
