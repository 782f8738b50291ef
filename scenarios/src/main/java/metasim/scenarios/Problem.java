package metasim.scenarios;

/**
 * Something to tell the author of a file.
 *
 * @param file empty if the value came from no file
 * @param line from 1; 0 if there is none
 * @param key the path of the value, such as {@code fleets.checkout.count}; may be empty
 * @param suggestion what to do about it; may be empty
 */
public record Problem(
    Kind kind, String file, int line, String key, String message, String suggestion) {
  private static final int MESSAGE_LENGTH_MAX = 400;

  /** How much it matters. */
  public enum Kind {
    /** The file is wrong. */
    ERROR,
    /** A real client or broker would refuse these settings. */
    REFUSED,
    /** Legal, but probably not what was meant. */
    WARNING,
    /** Nothing is wrong, but the model leaves something out. */
    NOTE;

    public boolean isFatal() {
      return this == ERROR || this == REFUSED;
    }
  }

  /** One line, such as {@code my.yaml:7: cluster.brokres: unknown key; did you mean brokers?}. */
  @Override
  public String toString() {
    String place = file.isEmpty() ? "" : file + (line > 0 ? ":" + line : "") + ": ";
    return place
        + (key.isEmpty() ? "" : printable(key) + ": ")
        + printable(message)
        + (suggestion.isEmpty() ? "" : "; " + printable(suggestion));
  }

  /** A file's own text may be huge, or hold codes that a terminal would act on. */
  private static String printable(String text) {
    String shown =
        text.length() > MESSAGE_LENGTH_MAX ? text.substring(0, MESSAGE_LENGTH_MAX) + "..." : text;
    return shown.replaceAll("\\p{Cc}", " ");
  }
}
