package metasim.scenarios;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A MetadataRequest rate that was measured on a real cluster, summed over the series of an export.
 *
 * @param points in time order, the first at offset 0; at least two
 * @param stepMs the smallest gap between points
 * @param seriesCount how many series were summed
 * @param notes what the user should know about how the file was read
 */
public record ObservedSeries(List<Point> points, long stepMs, int seriesCount, List<String> notes) {
  /** The sum of the values that the file has for one time. */
  public record Point(long offsetMs, double qps) {}

  /** The first of the highest points. */
  public Point peak() {
    return Collections.max(points, Comparator.comparingDouble(Point::qps));
  }

  public double peakQps() {
    return peak().qps();
  }
}
