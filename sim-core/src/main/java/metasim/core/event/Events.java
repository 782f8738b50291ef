package metasim.core.event;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import metasim.core.kernel.Clock;

/** Passes a run's events to whoever has subscribed, at once and in the order of subscription. */
public final class Events {
  private final Clock clock;
  private final List<Consumer<SimEvent>> subscribers = new ArrayList<>();

  public Events(Clock clock) {
    this.clock = clock;
  }

  public void subscribe(Consumer<SimEvent> subscriber) {
    subscribers.add(subscriber);
  }

  public void emit(String actor, SimEvent.Detail detail) {
    emit(actor, SimEvent.NO_FAULT, detail);
  }

  public void emit(String actor, int faultId, SimEvent.Detail detail) {
    SimEvent event = new SimEvent(clock.nowUs(), actor, faultId, detail);
    subscribers.forEach(subscriber -> subscriber.accept(event));
  }
}
