package metasim.core.kernel;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Orders (time, ticket) pairs. Only those of the current 64 µs are in a heap. The others wait
 * unsorted in wheels of buckets, each wheel 1,024 times coarser than the one below, and move down
 * as their time nears. The cost of an event therefore hardly grows with the number pending.
 */
final class EventQueue {
  private static final int TICK_BITS = 6;
  private static final int WHEEL_BITS = 10;
  private static final int WHEEL_SIZE = 1 << WHEEL_BITS;
  private static final int WHEELS = 6;
  private static final int BUCKETS = WHEELS * WHEEL_SIZE;

  /** A bucket that a burst made longer than this gives its memory back. */
  private static final int KEPT_LENGTH_MAX = 512;

  private static final long[] EMPTY = new long[0];

  private final LongConsumer onNear;
  private final EventHeap current = new EventHeap();
  private final long[][] buckets = new long[BUCKETS][];
  private final int[] lengths = new int[BUCKETS];
  private final long[] occupied = new long[BUCKETS / Long.SIZE];
  private long tick;

  /** Hears of each ticket shortly before its turn. */
  EventQueue(LongConsumer onNear) {
    this.onNear = onNear;
    Arrays.fill(buckets, EMPTY);
  }

  void add(long timeUs, long ticket) {
    long ownTick = timeUs >> TICK_BITS;
    if (ownTick <= tick) {
      current.add(timeUs, ticket);
      return;
    }
    int wheel = (Long.SIZE - 1 - Long.numberOfLeadingZeros(ownTick ^ tick)) / WHEEL_BITS;
    int bucket = wheel * WHEEL_SIZE + (int) ((ownTick >> (wheel * WHEEL_BITS)) & (WHEEL_SIZE - 1));
    int length = lengths[bucket];
    long[] pairs = buckets[bucket];
    if (length == pairs.length) {
      pairs = Arrays.copyOf(pairs, Math.max(8, 2 * length));
      buckets[bucket] = pairs;
    }
    pairs[length] = timeUs;
    pairs[length + 1] = ticket;
    lengths[bucket] = length + 2;
    occupied[bucket / Long.SIZE] |= 1L << bucket;
  }

  /** The heap that holds the first pair. It is empty only if no pair is left. */
  EventHeap nearest() {
    while (current.size() == 0) {
      int bucket = firstOccupied();
      if (bucket == BUCKETS) {
        break;
      }
      spread(bucket);
    }
    return current;
  }

  /** Buckets behind the current tick are empty, so the first occupied one is the earliest. */
  private int firstOccupied() {
    for (int word = (int) (tick & (WHEEL_SIZE - 1)) / Long.SIZE; word < occupied.length; word++) {
      if (occupied[word] != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(occupied[word]);
      }
    }
    return BUCKETS;
  }

  /** Moves on to the bucket's start, from where each of its events belongs lower down. */
  private void spread(int bucket) {
    long[] pairs = buckets[bucket];
    int length = lengths[bucket];
    int shift = bucket / WHEEL_SIZE * WHEEL_BITS;
    tick = pairs[0] >> (TICK_BITS + shift) << shift;
    lengths[bucket] = 0;
    occupied[bucket / Long.SIZE] &= ~(1L << bucket);
    if (pairs.length > KEPT_LENGTH_MAX) {
      buckets[bucket] = EMPTY;
    }
    if (bucket >= WHEEL_SIZE) {
      for (int i = 0; i < length; i += 2) {
        add(pairs[i], pairs[i + 1]);
      }
    } else if (length == 2) {
      current.add(pairs[0], pairs[1]);
    } else {
      for (int i = 1; i < length; i += 2) {
        onNear.accept(pairs[i]);
      }
      for (int i = 0; i < length; i += 2) {
        current.add(pairs[i], pairs[i + 1]);
      }
    }
  }
}
