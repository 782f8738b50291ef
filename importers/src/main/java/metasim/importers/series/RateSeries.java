package metasim.importers.series;

import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;

/**
 * One line of a chart.
 *
 * @param name its legend or labels, which may hold a host name and so is never shown
 * @param values requests/s by time in ms; a missing value has no entry
 */
public record RateSeries(String name, SortedMap<Long, Double> values) {
  /** Whether it only ever rises, as a counter does. */
  boolean neverFalls() {
    List<Double> inOrder = List.copyOf(values.values());
    return inOrder.size() > 2
        && inOrder.get(0) < inOrder.get(inOrder.size() - 1)
        && IntStream.range(1, inOrder.size()).allMatch(i -> inOrder.get(i - 1) <= inOrder.get(i));
  }
}
