package metasim.core.metrics;

import java.util.ArrayList;
import java.util.List;
import metasim.core.event.Trigger;
import metasim.core.incident.Incidents;
import metasim.core.result.Metric;
import org.jspecify.annotations.Nullable;

/** The figures of one fleet or of all: for the whole run, and for each incident. */
final class Tallies {
  final Tally whole;

  private final Incidents incidents;
  private final List<@Nullable Tally> byIncident = new ArrayList<>();

  Tallies(long measureFromUs, Incidents incidents) {
    whole = new Tally(measureFromUs);
    this.incidents = incidents;
  }

  Tally incident(int index) {
    while (byIncident.size() <= index) {
      byIncident.add(null);
    }
    Tally tally = byIncident.get(index);
    if (tally == null) {
      tally = new Tally(incidents.starts().get(index).timeUs());
      byIncident.set(index, tally);
    }
    return tally;
  }

  void count(Metric metric, long nowUs, long amount) {
    whole.count(metric, nowUs, amount);
    current().count(metric, nowUs, amount);
  }

  void metadataSent(long nowUs, Trigger trigger) {
    whole.metadataSent(nowUs, trigger);
    current().metadataSent(nowUs, trigger);
  }

  void metadataServed(long nowUs, boolean stale) {
    whole.metadataServed(nowUs, stale);
    current().metadataServed(nowUs, stale);
  }

  void stalled(int incident, ClientMeter client, Span span, boolean unrecovered) {
    whole.stalled(client, span, unrecovered);
    incident(incident).stalled(client, span, unrecovered);
  }

  Tally current() {
    return incident(incidents.latest());
  }
}
