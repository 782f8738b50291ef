package metasim.core.cluster.broker.replica;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import metasim.core.protocol.RecordBatch;

/** How far one group has got in one partition's log. */
final class LogReader {
  final PartitionLog log;

  private final LongConsumer onLag;
  private long takenOffset;
  private long repeatedOffset;
  private long lagRecords;

  /** It starts at the end. {@code onLag} hears by how much its unread, committed records change. */
  LogReader(PartitionLog log, LongConsumer onLag) {
    this.log = log;
    this.onLag = onLag;
    takenOffset = log.endOffset();
    repeatedOffset = takenOffset;
  }

  /** The first offset that the group has never had. */
  long takenOffset() {
    return takenOffset;
  }

  void take(long untilOffset, Consumer<RecordBatch> reader) {
    long toOffset = Math.min(untilOffset, log.endOffset());
    if (takenOffset < toOffset) {
      log.read(takenOffset, toOffset, reader);
      takenOffset = toOffset;
      updateLag();
    }
  }

  /** The group reads between these offsets. Returns how many it thereby has for the second time. */
  long repeat(long fromOffset, long toOffset) {
    long untilOffset = Math.min(toOffset, takenOffset);
    long records = untilOffset - Math.max(fromOffset, repeatedOffset);
    if (records <= 0) {
      return 0;
    }
    repeatedOffset = untilOffset;
    return records;
  }

  void truncateTo(long offset) {
    takenOffset = Math.min(takenOffset, offset);
    repeatedOffset = Math.min(repeatedOffset, offset);
    updateLag();
  }

  void updateLag() {
    long change = Math.max(0, log.committedOffset() - takenOffset) - lagRecords;
    if (change != 0) {
      lagRecords += change;
      onLag.accept(change);
    }
  }
}
