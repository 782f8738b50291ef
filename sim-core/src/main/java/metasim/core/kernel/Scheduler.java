package metasim.core.kernel;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The virtual clock. It jumps from one action to the next, by time and then in the order in which
 * they were scheduled.
 *
 * <p>The queue holds only numbers. A ticket is an action's sequence number followed by the slot in
 * which the action waits.
 */
public final class Scheduler implements Clock {
  private static final int SLOT_BITS = 25;
  private static final int SLOTS_MAX = 1 << SLOT_BITS;

  private final EventQueue queue = new EventQueue(this::prefetch);

  /** Each holds a Runnable or a Timer. One array for both saves a cache miss for each event. */
  private @Nullable Object[] slots = new Object[64];

  private int[] freeSlots = new int[64];
  private int freeSlotCount;
  private int slotCount;
  private long nextSequence;
  private long nowUs;
  private long steps;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private Class<?> prefetched = Runnable.class;

  @Override
  public long nowUs() {
    return nowUs;
  }

  /** How many actions have run. */
  public long steps() {
    return steps;
  }

  @Override
  public void at(long timeUs, Runnable action) {
    requireNotPast(timeUs);
    int slot = takeSlot();
    slots[slot] = action;
    queue.add(timeUs, ticket(nextSequence++, slot));
  }

  @Override
  public Timer timer(Runnable action) {
    return new Timer(this, action);
  }

  /** Runs the next action due before {@code endUs}. With none, moves there and returns false. */
  public boolean step(long endUs) {
    for (EventHeap next = queue.nearest();
        next.size() > 0 && next.firstTimeUs() < endUs;
        next = queue.nearest()) {
      long timeUs = next.firstTimeUs();
      long ticket = next.firstTicket();
      next.removeFirst();
      Runnable action = claim(ticket);
      if (action != null) {
        nowUs = timeUs;
        steps++;
        action.run();
        return true;
      }
    }
    nowUs = Math.max(nowUs, endUs);
    return false;
  }

  /** Runs every action due before {@code endUs}. */
  public void runUntil(long endUs) {
    boolean ran = true;
    while (ran) {
      ran = step(endUs);
    }
  }

  void set(Timer timer, long timeUs) {
    requireNotPast(timeUs);
    timer.dueUs = timeUs;
    timer.sequence = nextSequence++;
    if (timer.slot == Timer.NOT_QUEUED) {
      enqueue(timer);
    } else if (timeUs < timer.queuedUs) {
      slots[timer.slot] = null;
      enqueue(timer);
    }
  }

  private void enqueue(Timer timer) {
    int slot = takeSlot();
    slots[slot] = timer;
    timer.slot = slot;
    timer.queuedUs = timer.dueUs;
    queue.add(timer.dueUs, ticket(timer.sequence, slot));
  }

  /** Reads what a ticket will need. For several in a row, the waits for memory overlap. */
  private void prefetch(long ticket) {
    Object waiting = slots[slotOf(ticket)];
    if (waiting instanceof Timer timer) {
      prefetched = timer.action.getClass();
    }
  }

  /** Frees the ticket's slot, and returns what to run unless that was cancelled or moved. */
  private @Nullable Runnable claim(long ticket) {
    int slot = slotOf(ticket);
    freeSlots[freeSlotCount++] = slot;
    Object waiting = slots[slot];
    slots[slot] = null;
    if (!(waiting instanceof Timer timer)) {
      return (Runnable) waiting;
    }
    timer.slot = Timer.NOT_QUEUED;
    if (!timer.isSet()) {
      return null;
    }
    if (ticket != ticket(timer.sequence, slot)) {
      enqueue(timer);
      return null;
    }
    timer.cancel();
    return timer.action;
  }

  private int takeSlot() {
    if (freeSlotCount > 0) {
      return freeSlots[--freeSlotCount];
    }
    if (slotCount == slots.length) {
      grow();
    }
    return slotCount++;
  }

  private void grow() {
    if (slotCount == SLOTS_MAX) {
      throw new LimitReachedException(
          String.format(
              Locale.ROOT,
              "more than %,d events were pending at %.1f s; simulate fewer clients",
              SLOTS_MAX,
              Micros.toSeconds(nowUs)));
    }
    slots = Arrays.copyOf(slots, 2 * slotCount);
    freeSlots = Arrays.copyOf(freeSlots, 2 * slotCount);
  }

  private static long ticket(long sequence, int slot) {
    return (sequence << SLOT_BITS) | slot;
  }

  private static int slotOf(long ticket) {
    return (int) (ticket & (SLOTS_MAX - 1));
  }

  private void requireNotPast(long timeUs) {
    if (timeUs < nowUs) {
      throw new IllegalArgumentException("cannot schedule at " + timeUs + " us; it is " + nowUs);
    }
  }
}
