package metasim.core;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Micros;
import metasim.core.result.Figures;
import metasim.core.result.Milestone;
import metasim.core.result.RunResult;

/** A finished run, with the events that it emitted. */
public record TracedRun(RunResult result, List<SimEvent> all) {
  public Figures total() {
    return result.total();
  }

  public Map<String, Figures> fleets() {
    return result.fleets();
  }

  public List<Milestone> milestones() {
    return result.milestones();
  }

  public <E extends SimEvent.Detail> List<E> events(Class<E> type) {
    return all.stream().map(SimEvent::detail).filter(type::isInstance).map(type::cast).toList();
  }

  /** When events of this type happened, in seconds. */
  public List<Double> times(Class<? extends SimEvent.Detail> type) {
    return times(type, event -> true);
  }

  public <E extends SimEvent.Detail> List<Double> times(Class<E> type, Predicate<E> test) {
    return all.stream()
        .filter(event -> type.isInstance(event.detail()) && test.test(type.cast(event.detail())))
        .map(event -> Micros.toSeconds(event.timeUs()))
        .toList();
  }
}
