package metasim.lab.accuracy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.lab.agreement.Cell;
import metasim.lab.agreement.KnownMisses;

/** A table of the cells that miss, each with its cause. */
final class MissTable {
  static final String UNEXPLAINED = "Not yet explained";
  static final String SAME_CAUSE = "The same";

  private final KnownMisses known;
  private final Map<String, List<List<String>>> rowsByCause = new LinkedHashMap<>();

  MissTable(KnownMisses known) {
    this.known = known;
  }

  void add(String recording, List<Cell> cells) {
    for (Cell cell : cells) {
      if (!cell.agrees()) {
        String cause = known.causeOf(recording, cell).orElse(UNEXPLAINED);
        List<List<String>> rows = rowsByCause.computeIfAbsent(cause, unused -> new ArrayList<>());
        rows.add(
            List.of(
                Page.escape(recording),
                Page.escape(cell.fleet().name()),
                "`" + cell.measure().metric().key() + "`",
                cell.realText(),
                cell.simulatedText(),
                rows.isEmpty() ? cause : SAME_CAUSE));
      }
    }
  }

  long unexplained() {
    return rowsByCause.getOrDefault(UNEXPLAINED, List.of()).size();
  }

  String markdown() {
    return rowsByCause.isEmpty()
        ? "No cell misses.\n"
        : Page.table(
            List.of("Recording", "Fleet", "Metric", "Real", "Simulated", "Why"),
            rowsByCause.values().stream().flatMap(List::stream).toList());
  }
}
