package metasim.studies.summary;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import metasim.core.result.Series;
import metasim.core.result.SeriesKind;
import metasim.studies.result.Band;
import metasim.studies.runs.RunDigest.Curve;
import metasim.studies.runs.Samples;
import metasim.studies.stats.Estimates;
import metasim.studies.stats.Numbers;

/** Rounds and bounds series for a result. */
final class Curves {
  private static final int MAX_LABELS = 48;
  private static final int DIGITS = 4;

  private Curves() {}

  /** Lays the same series of all seeds over each other. */
  static Band band(List<Samples> seeds) {
    Band band = new Band(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    double[] column = new double[seeds.size()];
    for (int bin = 0; bin < seeds.get(0).size(); bin++) {
      for (int seed = 0; seed < column.length; seed++) {
        column[seed] = seeds.get(seed).get(bin);
      }
      Arrays.sort(column);
      band.median().add(Numbers.round(Estimates.quantile(column, 0.5), DIGITS));
      if (column.length > 1) {
        band.low().add(Numbers.round(Estimates.quantile(column, 0.1), DIGITS));
        band.high().add(Numbers.round(Estimates.quantile(column, 0.9), DIGITS));
      }
    }
    return band;
  }

  /** One run's series, in their order. Of a kind with very many, those that rise highest. */
  static List<Series> series(List<Curve> curves) {
    IdentityHashMap<Curve, Double> peaks = new IdentityHashMap<>();
    curves.forEach(curve -> peaks.put(curve, curve.samples().max()));
    List<Curve> highestFirst =
        curves.stream()
            .sorted(Comparator.comparingDouble(curve -> -requireNonNull(peaks.get(curve))))
            .toList();
    Map<SeriesKind, Integer> counts = new EnumMap<>(SeriesKind.class);
    Set<Curve> kept = new HashSet<>();
    for (Curve curve : highestFirst) {
      if (counts.merge(curve.kind(), 1, Integer::sum) <= MAX_LABELS) {
        kept.add(curve);
      }
    }
    return curves.stream().filter(kept::contains).map(Curves::rounded).toList();
  }

  private static Series rounded(Curve curve) {
    Samples samples = curve.samples();
    return new Series(
        curve.kind(),
        curve.label(),
        IntStream.range(0, samples.size())
            .mapToObj(bin -> Numbers.round(samples.get(bin), DIGITS))
            .toList());
  }
}
