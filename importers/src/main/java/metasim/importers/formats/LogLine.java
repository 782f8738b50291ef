package metasim.importers.formats;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import metasim.importers.text.InputFile;

/**
 * One line as a process wrote it.
 *
 * @param process the prefix that Compose or kubectl gives the lines of one container; may be empty
 * @param number its line in the file
 */
record LogLine(String process, String text, int number) {
  private static final Pattern PROCESS = Pattern.compile("[\\w.-]+ +\\| |\\[pod/\\S+\\] ");

  /** JSON logs and syslog keep a message of many lines on one, and escape its breaks and tabs. */
  private static final Pattern ESCAPED_BREAK = Pattern.compile("\\\\[rn]|#01[25]|\\\\u000[aAdD]");

  private static final Pattern ESCAPED_TAB = Pattern.compile("\\\\t|#011|\\\\u0009");

  static List<LogLine> of(InputFile file) {
    List<LogLine> lines = new ArrayList<>();
    for (int number = 1; number <= file.lines().size(); number++) {
      String text = file.lines().get(number - 1);
      Matcher prefix = PROCESS.matcher(text);
      String process = prefix.lookingAt() ? prefix.group().replace(" ", "") : "";
      String plain = ESCAPED_TAB.matcher(text).replaceAll("\t").replaceAll("\\\\u003[dD]", "=");
      for (String part : ESCAPED_BREAK.splitAsStream(plain).toList()) {
        lines.add(new LogLine(process, part, number));
      }
    }
    return lines;
  }
}
