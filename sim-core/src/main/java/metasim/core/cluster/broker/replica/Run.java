package metasim.core.cluster.broker.replica;

import java.util.Arrays;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;

/** Any number of records, of which only counts and a range of times are kept. */
final class Run extends Entry implements Entry.Counter {
  private static final long[] NO_COUNTS = new long[0];

  private long endOffset;
  private long bytes;
  private long lastLoggedUs;
  private long firstDueUs = Long.MAX_VALUE;
  private long lastDueUs = Long.MIN_VALUE;

  /** Pairs of a fleet and its acknowledged records. Few fleets write to one partition. */
  private long[] acknowledged = NO_COUNTS;

  private Run(Entry first) {
    super(first.baseOffset, first.bytesBefore, first.firstLoggedUs);
  }

  /** The run that takes the place of two neighbours. */
  static Run of(Entry first, Entry second) {
    Run run = first instanceof Run existing ? existing : new Run(first);
    if (run != first) {
      first.mergeInto(run);
    }
    second.mergeInto(run);
    return run;
  }

  void extend(Entry next, long dueFromUs, long dueToUs) {
    endOffset = next.endOffset();
    bytes += next.bytes();
    lastLoggedUs = next.lastLoggedUs();
    firstDueUs = Math.min(firstDueUs, dueFromUs);
    lastDueUs = Math.max(lastDueUs, dueToUs);
    next.countAcknowledged(this);
  }

  @Override
  public void add(int fleet, long records) {
    int index = 0;
    while (index < acknowledged.length && acknowledged[index] != fleet) {
      index += 2;
    }
    if (index == acknowledged.length) {
      acknowledged = Arrays.copyOf(acknowledged, index + 2);
      acknowledged[index] = fleet;
    }
    acknowledged[index + 1] += records;
  }

  @Override
  long endOffset() {
    return endOffset;
  }

  @Override
  long bytes() {
    return bytes;
  }

  @Override
  long lastLoggedUs() {
    return lastLoggedUs;
  }

  @Override
  RecordBatch read(TopicPartition partition, long fromOffset, long toOffset) {
    return RecordBatch.spread(
        partition,
        Math.toIntExact(toOffset - fromOffset),
        (int) Math.min(Integer.MAX_VALUE, bytesUntil(toOffset) - bytesUntil(fromOffset)),
        timeAt(fromOffset, firstDueUs, lastDueUs),
        timeAt(toOffset - 1, firstDueUs, lastDueUs),
        timeAt(fromOffset, firstLoggedUs, lastLoggedUs));
  }

  @Override
  void countAcknowledged(Counter counter) {
    for (int index = 0; index < acknowledged.length; index += 2) {
      counter.add((int) acknowledged[index], acknowledged[index + 1]);
    }
  }

  @Override
  void mergeInto(Run run) {
    run.extend(this, firstDueUs, lastDueUs);
  }

  private long timeAt(long offset, long firstUs, long lastUs) {
    double share = (double) (offset - baseOffset) / (double) (endOffset - 1 - baseOffset);
    return firstUs + Math.round(share * (double) (lastUs - firstUs));
  }
}
