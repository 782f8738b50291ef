package metasim.lab.agreement;

import java.util.List;
import java.util.Locale;

/** How many of some cells agree. */
public record Score(long agreeing, long cells) {
  public static Score of(List<Cell> cells) {
    return new Score(cells.stream().filter(Cell::agrees).count(), cells.size());
  }

  /** Counts only the cells that agree without the real runs' range and the fleet's noise. */
  public static Score strict(List<Cell> cells) {
    return new Score(cells.stream().filter(Cell::agreesStrictly).count(), cells.size());
  }

  public double percent() {
    return 100.0 * agreeing / cells;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%d of %d (%.1f %%)", agreeing, cells, percent());
  }
}
