package metasim.importers.series;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import metasim.importers.text.InputFile;

/** Reads rates such as {@code 1.62K req/s}. All cells together decide what a comma means. */
final class RateCells {
  private static final Pattern MISSING =
      Pattern.compile("(?i)|nan|null|undefined|none|#?n/?a|no data|[-\\u2013\\u2014]");
  private static final Pattern RATE =
      Pattern.compile(
          "\\+?(?<digits>[\\d.,][\\d.,' ]*?)(?<exponent>[eE][+-]?\\d{1,2})? *(?<scale>[Kk]|Mil|M)? *"
              + "(?i:(req|requests?|ops?|c|counts?|msg|r|q|evt|events)?"
              + "(ps|/s|/sec|(?<perMinute>pm|/m|/min))?)");

  /** One mark with three digits after it, which may be a fraction or a thousand. */
  private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Pattern POINT_NUMBER =
      Pattern.compile("(\\d*|[1-9]\\d{0,2}([,' ]\\d{3}){1,4})(\\.\\d+)?");
  private static final Pattern COMMA_NUMBER =
      Pattern.compile("(\\d*|[1-9]\\d{0,2}([.' ]\\d{3}){1,4})(,\\d+)?");

  private final InputFile file;
  private final boolean decimalComma;

  RateCells(InputFile file, char separator, List<Cell> cells) {
    this.file = file;
    List<String> numbers = cells.stream().map(this::digits).toList();
    decimalComma =
        numbers.stream()
            .anyMatch(digits -> fits(COMMA_NUMBER, digits) && !fits(POINT_NUMBER, digits));
    if (numbers.stream()
        .anyMatch(digits -> fits(POINT_NUMBER, digits) != fits(COMMA_NUMBER, digits))) {
      return;
    }
    for (Cell cell : cells) {
      String digits = digits(cell);
      // Where commas part the cells, a point is a decimal point.
      if (fits(EITHER, digits) && (separator != ',' || digits.contains(","))) {
        throw file.error(
            cell.line(),
            digits
                + " may be a fraction or thousands; export it again with Formatted data off, or remove the thousands marks");
      }
    }
  }

  static boolean isMissing(Cell cell) {
    return fits(MISSING, cell.text());
  }

  static boolean isRate(Cell cell) {
    return fits(RATE, cell.text());
  }

  double perSecond(Cell cell) {
    Matcher rate = match(cell);
    String digits = rate.group("digits");
    if (!fits(decimalComma ? COMMA_NUMBER : POINT_NUMBER, digits)) {
      throw file.error(
          cell.line(),
          "the number in column "
              + cell.column()
              + " does not use points and commas as the others do; write them all one way");
    }
    String plain = digits.replaceAll(decimalComma ? "[.' ]" : "[,' ]", "").replace(',', '.');
    String scale = rate.group("scale");
    double value =
        new BigDecimal(plain + Objects.toString(rate.group("exponent"), ""))
            .scaleByPowerOfTen(scale == null ? 0 : scale.startsWith("M") ? 6 : 3)
            .doubleValue();
    return rate.group("perMinute") == null ? value : value / 60;
  }

  private String digits(Cell cell) {
    return match(cell).group("digits");
  }

  private Matcher match(Cell cell) {
    Matcher rate = RATE.matcher(cell.text());
    if (cell.text().length() > 60 || !rate.matches()) {
      throw file.error(
          cell.line(),
          "column "
              + cell.column()
              + " holds no rate; expected a value such as 62, 1.62K req/s or an empty cell");
    }
    return rate;
  }

  private static boolean fits(Pattern pattern, String text) {
    return pattern.matcher(text).matches();
  }
}
