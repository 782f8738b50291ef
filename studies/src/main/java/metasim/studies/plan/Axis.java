package metasim.studies.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import metasim.scenarios.Overrides;

/**
 * A key and the values to try for it, written {@code KEY=A,B,C}. Any item can be a {@link Range},
 * with a step after a colon or without.
 */
public record Axis(String key, List<String> items) {
  static final int MAX_VALUES = 1_000;
  private static final Pattern RANGE = Pattern.compile("(-?\\d[^:]*?)\\.\\.([^:]*)(?::(.*))?");

  public static Axis parse(String text) {
    int equals = text.indexOf('=');
    String key = (equals < 0 ? text : text.substring(0, equals)).strip();
    if (!Overrides.NONE.with(key, "0").asMap().containsValue("0")) {
      throw new InvalidStudyException("a password or key cannot be varied: the model uses none.");
    }
    List<String> items = splitOutsideBrackets(text.substring(equals + 1));
    if (equals < 1 || items.contains("")) {
      throw new InvalidStudyException(
          "'"
              + text
              + "' needs a key and values, as in retry.backoff.ms=100,500 or retry.backoff.ms=100..500.");
    }
    return new Axis(key, items);
  }

  public static List<Axis> parseAll(List<String> texts) {
    List<Axis> axes = texts.stream().map(Axis::parse).toList();
    Set<String> keys = new HashSet<>();
    for (Axis axis : axes) {
      if (!keys.add(axis.key)) {
        throw new InvalidStudyException(
            axis.key + " is varied twice. Put all its values in one list.");
      }
    }
    return axes;
  }

  /** For a grid: a range without a step gives a handful of values. */
  public List<String> gridValues() {
    return values(Range::few);
  }

  /** For a search: a range without a step gives every round value in it. */
  public List<String> searchValues() {
    return values(Range::roundValues);
  }

  /** Whether the axis is a single range, with a step or without. */
  public boolean isRange() {
    return items.size() == 1 && RANGE.matcher(items.get(0)).matches();
  }

  /** For an axis that has to be a single range without a step. */
  public Range range() {
    Matcher matcher = RANGE.matcher(items.get(0));
    if (items.size() > 1 || !matcher.matches() || matcher.group(3) != null) {
      throw new InvalidStudyException(
          key + " needs one range without a step, such as " + key + "=10..1000.");
    }
    return explained(() -> Range.parse(matcher.group(1), matcher.group(2)));
  }

  private List<String> values(Function<Range, List<Double>> withoutStep) {
    return explained(
        () -> items.stream().flatMap(item -> expand(item, withoutStep)).distinct().toList());
  }

  private static Stream<String> expand(String item, Function<Range, List<Double>> withoutStep) {
    Matcher matcher = RANGE.matcher(item);
    if (!matcher.matches()) {
      return Stream.of(item);
    }
    Range range = Range.parse(matcher.group(1), matcher.group(2));
    String step = matcher.group(3);
    return (step == null ? withoutStep.apply(range) : range.stepped(step))
        .stream().map(range::spell);
  }

  private <T> T explained(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (InvalidStudyException e) {
      throw new InvalidStudyException(key + ": " + e.getMessage());
    }
  }

  /** A value can itself be a list or a distribution, such as {@code {median: 1ms, p99: 5ms}}. */
  private static List<String> splitOutsideBrackets(String text) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if ("[{(".indexOf(letter) >= 0) {
        depth++;
      } else if ("]})".indexOf(letter) >= 0) {
        depth--;
      } else if (letter == ',' && depth == 0) {
        items.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    items.add(text.substring(start).strip());
    return List.copyOf(items);
  }
}
