package metasim.scenarios.values;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private static final int LISTED_MAX = 24;

  /** Swapping two neighbours is one edit. */
  private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

  private Spelling() {}

  /** The nearest candidate, if one is near enough. Case and separators do not count. */
  public static Optional<String> nearest(String word, Collection<String> candidates) {
    String wanted = simplify(word);
    String best = null;
    int bestDistance = Math.min(3, Math.max(1, wanted.length() / 3)) + 1;
    for (String candidate : candidates) {
      String simple = simplify(candidate);
      if (Math.abs(simple.length() - wanted.length()) < bestDistance) {
        int distance = EDITS.apply(wanted, simple);
        if (distance < bestDistance) {
          best = candidate;
          bestDistance = distance;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** "did you mean ...?", or else a list of the first few candidates. */
  public static String suggest(String word, Collection<String> candidates) {
    return nearest(word, candidates).map(Spelling::didYouMean).orElseGet(() -> list(candidates));
  }

  public static String list(Collection<String> candidates) {
    if (candidates.isEmpty()) {
      return "";
    }
    String listed = candidates.stream().limit(LISTED_MAX).collect(Collectors.joining(", "));
    return "use one of " + listed + (candidates.size() > LISTED_MAX ? ", ..." : "");
  }

  public static String didYouMean(String name) {
    return "did you mean " + name + "?";
  }

  private static String simplify(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replace("-", "")
        .replace("_", "")
        .replace(".", "")
        .replace(" ", "");
  }
}
