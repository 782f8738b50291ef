package metasim.studies.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import metasim.core.kernel.RandomStream;

/** Draws the pieces of a scenario file. */
final class Dice {
  private final RandomStream random;

  Dice(long seed) {
    random = new RandomStream(seed);
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T pick(List<T> choices) {
    return random.pick(choices);
  }

  String oneOf(String... choices) {
    return pick(List.of(choices));
  }

  /** That many different choices, in random order. */
  <T> List<T> some(int count, List<T> choices) {
    List<T> left = new ArrayList<>(choices);
    return IntStream.range(0, count)
        .mapToObj(i -> left.remove(random.nextInt(left.size())))
        .toList();
  }

  /** Often none or next to none, since that is where races are. */
  int millisUpTo(int most) {
    return between(0, pick(List.of(0, most / 100, most / 10, most, most)));
  }
}
