package metasim.core.scenario;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * How records are divided among a fleet's topics, or among a topic's partitions.
 *
 * @param cumulative the share of each choice and all before it; empty if the shares are equal
 */
public record Weights(List<Double> cumulative) {
  public static final Weights EVEN = new Weights(List.of());

  /** From amounts in any unit, of which none is negative and one at least is above 0. */
  public static Weights of(List<Double> amounts) {
    List<Double> sums = new ArrayList<>();
    double sum = 0;
    for (double amount : amounts) {
      sum += amount;
      sums.add(sum);
    }
    double total = sum;
    return new Weights(sums.stream().map(part -> part / total).toList());
  }

  public boolean isEven() {
    return cumulative.isEmpty();
  }

  /**
   * The share of one choice among {@code choices}. A topic may have more partitions than weights.
   * Its keys are then hashed anew, so each weight goes to the partitions that its keys can reach.
   */
  public double share(int choice, int choices) {
    if (isEven()) {
      return 1.0 / choices;
    }
    int step = ArithmeticUtils.gcd(cumulative.size(), choices);
    double share = 0;
    for (int index = choice % step; index < cumulative.size(); index += step) {
      share += cumulative.get(index) - (index == 0 ? 0 : cumulative.get(index - 1));
    }
    return share * step / choices;
  }

  /** The choice that a number drawn evenly from [0, 1) stands for. Not for {@link #EVEN}. */
  public int pick(double uniform) {
    int low = 0;
    int high = cumulative.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (uniform < cumulative.get(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Turns a uniform hash into one whose remainder by the number of weights follows them. */
  public int skew(int hash) {
    if (isEven()) {
      return hash;
    }
    // The high bits pick the partition. Halving leaves room to add it without an overflow.
    int partitions = cumulative.size();
    return hash / 2 / partitions * partitions + pick(hash * 0x1.0p-31);
  }
}
