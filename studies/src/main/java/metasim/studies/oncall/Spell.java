package metasim.studies.oncall;

import java.util.function.IntPredicate;

/**
 * The longest stretch of a series in which a condition held.
 *
 * @param ongoing whether the condition, in this stretch or a later one, still held at the end
 */
record Spell(double seconds, boolean ongoing) {

  static Spell longest(int bins, long binMs, IntPredicate holds) {
    int longest = 0;
    int first = -1;
    int last = -1;
    for (int bin = 0; bin < bins; bin++) {
      if (holds.test(bin)) {
        if (last < 0 || bin > last + 1) {
          first = bin;
        }
        last = bin;
        longest = Math.max(longest, last - first + 1);
      }
    }
    return new Spell(longest * (binMs / 1e3), last >= 0 && last == bins - 1);
  }

  boolean happened() {
    return seconds > 0;
  }
}
