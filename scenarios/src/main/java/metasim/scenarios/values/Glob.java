package metasim.scenarios.values;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.scenarios.Limits;

/** Names in which a star stands for any text. */
public final class Glob {
  private Glob() {}

  public static boolean isGlob(String name) {
    return name.indexOf('*') >= 0;
  }

  public static List<String> select(String glob, Collection<String> names) {
    // An atomic group keeps the first place where its part fits, so no glob can backtrack for long.
    // No name is long enough for more parts than the limit.
    String regex =
        Stream.of(glob.split("\\*+", -1))
            .limit(Limits.NAME_LENGTH + 2)
            .map(Pattern::quote)
            .collect(Collectors.joining(")(?>.*?", "(?s)(?>", "\\z)"));
    return names.stream().filter(Pattern.compile(regex).asMatchPredicate()).toList();
  }
}
