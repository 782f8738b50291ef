package metasim.studies.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import metasim.studies.plan.Grid;
import org.apache.commons.math3.random.HaltonSequenceGenerator;

/**
 * Looks for a grid's best cell without trying them all: first a sample spread evenly over it, then
 * a compass search with shrinking strides, then the neighbours of the best cells so far.
 *
 * <p>The optimisers of commons-math3 assume continuous values and no constraints but bounds.
 */
final class GridSearch {
  private static final double SAMPLED_SHARE = 0.35;
  private static final int REFUSALS_PER_TRIAL = 10;

  /**
   * How good a point is. Any point that meets the constraints beats all that do not.
   *
   * @param violation how far the constraints are missed; 0 if they hold
   */
  record Score(double violation, double objective) {
    /** A point that a real client would refuse. It costs no run. */
    static final Score REFUSED = new Score(Double.POSITIVE_INFINITY, 0);
  }

  private static final Comparator<Score> BEST_FIRST =
      Comparator.comparingDouble(Score::violation).thenComparingDouble(Score::objective);

  private final Grid grid;
  private final int budget;
  private final Function<List<List<Integer>>, List<Score>> scorer;
  private final Map<List<Integer>, Score> scores = new LinkedHashMap<>();
  private int spent;

  /** The scorer gets several cells at a time, so that it can keep all cores busy. */
  GridSearch(Grid grid, int budget, Function<List<List<Integer>>, List<Score>> scorer) {
    this.grid = grid;
    this.budget = budget;
    this.scorer = scorer;
  }

  /** The cells that were tried and meet the constraints, the best first. */
  List<List<Integer>> run() {
    if (grid.size() <= budget) {
      visit(grid.cells());
    } else {
      sample();
      stride();
      explore();
    }
    return ranked().filter(cell -> requireNonNull(scores.get(cell)).violation() == 0).toList();
  }

  private void sample() {
    HaltonSequenceGenerator halton = new HaltonSequenceGenerator(grid.keys().size());
    int wanted = (int) Math.ceil(SAMPLED_SHARE * budget);
    for (int round = 0; round < REFUSALS_PER_TRIAL && spent < wanted; round++) {
      visit(Stream.generate(halton::nextVector).limit(wanted - spent).map(this::cellAt).toList());
    }
  }

  private void stride() {
    int longest = grid.keys().stream().mapToInt(key -> key.values().size()).max().orElseThrow();
    double share = 0.25;
    while (hasBudget() && share * longest >= 1.5) {
      List<Integer> best = best();
      visit(neighbours(best, share));
      if (best().equals(best)) {
        share /= 2;
      }
    }
  }

  /** Diagonal moves follow a constraint along which two keys have to change together. */
  private void explore() {
    Set<List<Integer>> explored = new HashSet<>();
    while (hasBudget() && explored.size() < scores.size()) {
      List<Integer> centre =
          ranked().filter(cell -> !explored.contains(cell)).findFirst().orElseThrow();
      explored.add(centre);
      List<Integer> best = best();
      List<List<Integer>> neighbours = neighbours(centre, 0);
      visit(neighbours);
      if (best().equals(best)) {
        visit(
            neighbours.stream()
                .flatMap(neighbour -> neighbours(neighbour, 0).stream())
                .filter(cell -> touches(cell, centre))
                .toList());
      }
    }
  }

  private void visit(List<List<Integer>> cells) {
    List<List<Integer>> fresh =
        cells.stream()
            .distinct()
            .filter(cell -> !scores.containsKey(cell))
            .limit(budget - spent)
            .toList();
    List<Score> found = scorer.apply(fresh);
    for (int index = 0; index < fresh.size(); index++) {
      scores.put(fresh.get(index), found.get(index));
      spent += found.get(index).equals(Score.REFUSED) ? 0 : 1;
    }
  }

  /** A share of each axis away from the centre, both ways; at least one place. */
  private List<List<Integer>> neighbours(List<Integer> centre, double share) {
    List<List<Integer>> neighbours = new ArrayList<>();
    for (int axis = 0; axis < centre.size(); axis++) {
      int stride = (int) Math.max(1, Math.round(share * size(axis)));
      for (int position : new int[] {centre.get(axis) - stride, centre.get(axis) + stride}) {
        List<Integer> cell = new ArrayList<>(centre);
        cell.set(axis, Math.max(0, Math.min(size(axis) - 1, position)));
        neighbours.add(cell);
      }
    }
    return neighbours;
  }

  private static boolean touches(List<Integer> cell, List<Integer> other) {
    return IntStream.range(0, cell.size())
        .allMatch(axis -> Math.abs(cell.get(axis) - other.get(axis)) <= 1);
  }

  private List<Integer> cellAt(double[] shares) {
    return IntStream.range(0, shares.length)
        .mapToObj(axis -> (int) (shares[axis] * size(axis)))
        .toList();
  }

  private int size(int axis) {
    return grid.keys().get(axis).values().size();
  }

  private boolean hasBudget() {
    return spent < budget && scores.size() < REFUSALS_PER_TRIAL * budget;
  }

  private List<Integer> best() {
    return ranked().findFirst().orElseThrow();
  }

  private Stream<List<Integer>> ranked() {
    return scores.keySet().stream().sorted(Comparator.comparing(scores::get, BEST_FIRST));
  }
}
