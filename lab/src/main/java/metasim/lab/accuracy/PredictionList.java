package metasim.lab.accuracy;

import java.util.ArrayList;
import java.util.List;
import metasim.lab.agreement.Cell;
import metasim.lab.agreement.Score;

/** How some stored predictions did: their total, and then a table for each. */
final class PredictionList {
  private final List<Cell> allCells = new ArrayList<>();
  private final StringBuilder tables = new StringBuilder();

  void add(String recording, List<Cell> cells) {
    allCells.addAll(cells);
    tables
        .append("\n**" + Page.escape(recording) + "**: " + Score.of(cells) + " agree.\n\n")
        .append(CellGrid.of(cells));
  }

  String markdown() {
    return "In all, **"
        + Score.of(allCells)
        + "** agree. By the percentages and the 1 s alone, "
        + Score.strict(allCells)
        + " do.\n"
        + tables;
  }
}
