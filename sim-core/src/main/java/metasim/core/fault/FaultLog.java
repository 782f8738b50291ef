package metasim.core.fault;

import java.time.Duration;
import metasim.core.event.Events;
import metasim.core.event.FaultEvent;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import org.jspecify.annotations.Nullable;

/** Numbers the faults of a run from 1, and emits the start and the end of each. */
final class FaultLog {
  private final Clock clock;
  private final Events events;
  private int lastId = SimEvent.NO_FAULT;

  FaultLog(Clock clock, Events events) {
    this.clock = clock;
    this.events = events;
  }

  /** Call it before the fault takes effect. Returns its id. */
  int start(String actor, String label) {
    return start(actor, label, true);
  }

  /** The label of one without effect should say why. */
  int start(String actor, String label, boolean hasEffect) {
    events.emit(actor, ++lastId, new FaultEvent.Started(label, hasEffect));
    return lastId;
  }

  /** Ends the fault that was started last, after {@code length}. With none, it lasts. */
  void endAfter(@Nullable Duration length, String actor, String label, Runnable ending) {
    int id = lastId;
    if (length != null) {
      clock.after(
          Micros.of(length),
          () -> {
            events.emit(actor, id, new FaultEvent.Ended(label));
            ending.run();
          });
    }
  }
}
