package metasim.core.network;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;

/**
 * A stretch in which fast-forward lets one group's periodic requests rest: an empty Fetch, or a
 * heartbeat. Each stands for its own repeats until the lull ends, and then goes on in the phase
 * that it would have had.
 */
public final class Lull {
  /** What {@link #id} returns between lulls. */
  public static final int NONE = 0;

  private final Clock clock;
  private final Set<Repeat> repeats = new LinkedHashSet<>();
  private int lastId = NONE;
  private boolean on;

  /** A request that is taken to be repeated, though that is not simulated. */
  public final class Repeat {
    private final long sinceUs;
    private final long periodUs;
    private final LongConsumer onEnd;
    private long untilUs = Micros.NEVER;

    private Repeat(long sinceUs, long periodUs, LongConsumer onEnd) {
      this.sinceUs = sinceUs;
      this.periodUs = Math.max(1, periodUs);
      this.onEnd = onEnd;
    }

    /** When it was last sent. */
    public long lastUs() {
      return Micros.lastInPhase(sinceUs, periodUs, Math.min(clock.nowUs(), untilUs));
    }

    public boolean isOn() {
      return untilUs == Micros.NEVER;
    }

    public void end() {
      if (untilUs == Micros.NEVER) {
        untilUs = clock.nowUs();
        repeats.remove(this);
        onEnd.accept(lastUs());
      }
    }
  }

  Lull(Clock clock) {
    this.clock = clock;
  }

  /** Tells one lull from the next. */
  public int id() {
    return on ? lastId : NONE;
  }

  public boolean isOn() {
    return on;
  }

  public void begin() {
    lastId += on ? 0 : 1;
    on = true;
  }

  public void end() {
    on = false;
    if (!repeats.isEmpty()) {
      List.copyOf(repeats).forEach(Repeat::end);
    }
  }

  /** Only during a lull. {@code onEnd} is told when the request would last have been sent. */
  public Repeat repeat(long sinceUs, long periodUs, LongConsumer onEnd) {
    Repeat repeat = new Repeat(sinceUs, periodUs, onEnd);
    repeats.add(repeat);
    return repeat;
  }
}
