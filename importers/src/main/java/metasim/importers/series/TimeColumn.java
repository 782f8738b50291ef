package metasim.importers.series;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.importers.text.InputFile;
import metasim.scenarios.InvalidScenarioException;

/** Reads the times of an export. All cells together decide which notation they are in. */
final class TimeColumn {
  private static final long DAY_MS = 86_400_000;
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,19}([.,]\\d+)?([eE]\\+?\\d{1,2})?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)((?<date>.{6,20}?)(T|,? +))?(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
              + "(:(?<second>\\d\\d([.,]\\d{1,9})?))? *(?<half>[AP]M)? *"
              + "(Z|UTC|GMT)?(?<offset>[+-]\\d\\d(:?\\d\\d)?)?");
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "d.M.uuuu",
              "d.M.uu",
              "d/M/uuuu",
              "M/d/uuuu",
              "d/M/uu",
              "M/d/uu",
              "d-M-uuuu",
              "M-d-uuuu",
              "d MMM uuuu",
              "d-MMM-uuuu",
              "d-MMM-uu",
              "MMM d, uuuu",
              "d MMMM uuuu",
              "MMMM d, uuuu")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(pattern)
                      .toFormatter(Locale.US)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private final InputFile file;
  private final Map<Cell, Long> millis = new HashMap<>();

  TimeColumn(InputFile file, String header, List<Cell> cells) {
    this.file = file;
    if (!cells.isEmpty() && NUMBER.matcher(cells.get(0).text()).matches()) {
      readNumbers(header, cells);
    } else {
      readClocks(cells);
    }
  }

  long millisOf(Cell cell) {
    return requireNonNull(millis.get(cell));
  }

  /**
   * Time since the epoch in s, ms, microseconds or ns, which differ in size for any recent date.
   */
  static long epochMs(double time) {
    return Math.round(
        time < 1e11 ? time * 1e3 : time < 1e14 ? time : time < 1e17 ? time / 1e3 : time / 1e6);
  }

  private void readNumbers(String header, List<Cell> cells) {
    double first = number(cells.get(0));
    boolean epoch = first > 1e8;
    boolean inMs = header.matches("(?i).*[ _(]ms\\)?");
    // Spreadsheets count days from 1900; this range is the years 2000 to 2064.
    boolean days = !inMs && first > 36_500 && first < 60_000;
    for (Cell cell : cells) {
      double time = number(cell);
      long ms =
          days ? Math.round(time * DAY_MS / 1000) * 1000 : Math.round(inMs ? time : time * 1000);
      millis.put(cell, epoch ? epochMs(time) : ms);
    }
    if (!epoch && !inMs) {
      file.note("read its times as " + (days ? "a spreadsheet's day numbers" : "seconds"));
    }
  }

  private double number(Cell cell) {
    if (!NUMBER.matcher(cell.text()).matches()) {
      throw noTime(cell);
    }
    return Double.parseDouble(cell.text().replace(',', '.'));
  }

  private void readClocks(List<Cell> cells) {
    Map<String, Cell> dates = new LinkedHashMap<>();
    cells.forEach(cell -> dates.putIfAbsent(Objects.toString(clock(cell).group("date"), ""), cell));
    boolean dateless = dates.keySet().equals(Set.of(""));
    Map<String, Long> days = dateless ? Map.of("", 0L) : daysOf(dates);
    long previousMs = 0;
    for (Cell cell : cells) {
      Matcher clock = clock(cell);
      long day = requireNonNull(days.get(Objects.toString(clock.group("date"), "")));
      long ms = day * DAY_MS + timeOfDayMs(clock, cell);
      if (dateless) {
        // The day that puts it nearest to the time before, so that midnight can pass.
        ms += Math.round((double) (previousMs - ms) / DAY_MS) * DAY_MS;
      }
      millis.put(cell, ms);
      previousMs = ms;
    }
  }

  private Matcher clock(Cell cell) {
    Matcher clock = CLOCK.matcher(cell.text());
    if (!clock.matches()) {
      throw noTime(cell);
    }
    return clock;
  }

  private long timeOfDayMs(Matcher clock, Cell cell) {
    int hour = Integer.parseInt(clock.group("hour"));
    if (clock.group("half") != null) {
      hour = hour % 12 + (clock.group("half").equalsIgnoreCase("PM") ? 12 : 0);
    }
    double seconds =
        Double.parseDouble(Objects.toString(clock.group("second"), "0").replace(',', '.'));
    try {
      int local = LocalTime.of(hour, Integer.parseInt(clock.group("minute"))).toSecondOfDay();
      int offset = ZoneOffset.of(Objects.toString(clock.group("offset"), "Z")).getTotalSeconds();
      return Math.round((local - offset + seconds) * 1000);
    } catch (DateTimeException e) {
      throw noTime(cell);
    }
  }

  /**
   * Only the gaps between dates matter. Where 11/03 and 12/03 can be read either way, the reading
   * that keeps them closest is the one that gives an unbroken series.
   */
  private Map<String, Long> daysOf(Map<String, Cell> dates) {
    List<Map<String, Long>> readings =
        DATES.stream()
            .map(format -> parse(dates.keySet(), format))
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingLong(TimeColumn::span))
            .toList();
    if (readings.isEmpty()) {
      throw noTime(
          dates.entrySet().stream()
              .filter(
                  date ->
                      DATES.stream()
                          .allMatch(format -> parse(Set.of(date.getKey()), format).isEmpty()))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(dates.values().iterator().next()));
    }
    if (span(readings.get(0)) < span(readings.get(readings.size() - 1))) {
      file.note(
          "its dates may have the day or the month first; read them so that the days follow each other");
    }
    return readings.get(0);
  }

  private static Optional<Map<String, Long>> parse(Set<String> dates, DateTimeFormatter format) {
    try {
      return Optional.of(
          dates.stream()
              .collect(
                  Collectors.toMap(
                      date -> date, date -> LocalDate.parse(date, format).toEpochDay())));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static long span(Map<String, Long> days) {
    LongSummaryStatistics range = days.values().stream().mapToLong(day -> day).summaryStatistics();
    return range.getMax() - range.getMin();
  }

  private InvalidScenarioException noTime(Cell cell) {
    return file.error(
        cell.line(),
        "column "
            + cell.column()
            + " holds no time, or one in another notation than the rest; expected 2025-03-11 23:58:30 or time since the epoch");
  }
}
