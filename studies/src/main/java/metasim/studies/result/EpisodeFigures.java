package metasim.studies.result;

import java.util.Map;
import metasim.core.result.Incident;
import metasim.core.result.Metric;

/** One run's totals for an {@link Incident}, by {@link Metric#key()}. */
public record EpisodeFigures(double startMs, String label, Map<String, Double> metrics) {}
