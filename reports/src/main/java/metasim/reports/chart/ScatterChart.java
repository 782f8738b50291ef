package metasim.reports.chart;

import java.util.List;

/** Points on two axes on both of which less is better. Those on the Pareto front are joined. */
public record ScatterChart(String title, String xLabel, String yLabel, List<Point> points)
    implements Chart {

  /** What sets a point apart. */
  public enum Kind {
    BASE,
    FRONT,
    BEATEN,
    WHAT_IF,
    CENSORED
  }

  /** A point. Its label is written if there is room, earlier points first. */
  public record Point(String label, double x, double y, Kind kind, boolean onFront) {}
}
