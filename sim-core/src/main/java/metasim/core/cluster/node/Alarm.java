package metasim.core.cluster.node;

import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;

/**
 * A timer for a process that can pause. A plain {@link Timer} that falls due during a pause fires
 * on resuming, even if it is moved or cancelled first. An alarm does not.
 */
public final class Alarm {
  private final Clock clock;
  private final Timer timer;
  private long dueUs = Micros.NEVER;

  public Alarm(Clock clock, Runnable action) {
    this.clock = clock;
    this.timer = clock.timer(() -> ring(action));
  }

  /** A time in the past means now. */
  public void setAt(long timeUs) {
    dueUs = Math.min(Math.max(timeUs, clock.nowUs()), Micros.NEVER);
    timer.setAt(dueUs);
  }

  public void setAfter(long delayUs) {
    setAt(clock.nowUs() + delayUs);
  }

  public void setNoLaterThan(long timeUs) {
    if (timeUs < dueUs) {
      setAt(timeUs);
    }
  }

  public void cancel() {
    setAt(Micros.NEVER);
  }

  public boolean isSet() {
    return dueUs != Micros.NEVER;
  }

  private void ring(Runnable action) {
    if (dueUs <= clock.nowUs()) {
      cancel();
      action.run();
    }
  }
}
