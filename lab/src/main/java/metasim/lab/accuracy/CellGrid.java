package metasim.lab.accuracy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.lab.agreement.Cell;

/** One recording's cells as a table, with a row for each fleet and a column for each metric. */
final class CellGrid {
  private CellGrid() {}

  static String of(List<Cell> cells) {
    List<String> headings = new ArrayList<>(List.of("Fleet"));
    cells.stream()
        .map(Cell::measure)
        .distinct()
        .forEach(measure -> headings.add("`" + measure.metric().key() + "`"));
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (Cell cell : cells) {
      String text = cell.realText() + " / " + cell.simulatedText();
      rows.computeIfAbsent(
              cell.fleet().name(), fleet -> new ArrayList<>(List.of(Page.escape(fleet))))
          .add(cell.agrees() ? text : "**" + text + " miss**");
    }
    return Page.table(headings, List.copyOf(rows.values()));
  }
}
