package metasim.core.cluster.broker.replica;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import metasim.core.event.ClusterProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * What one leader has appended to the copy of the log that it had when it took over.
 *
 * <p>To bound memory, neighbouring entries are merged. That never happens across an offset at which
 * a replica's copy may end, so a truncation always removes whole entries.
 */
final class Branch {
  /** Records that a group has yet to read keep their exact times for this long. */
  private static final long EXACT_BACKLOG_US = 5 * Micros.SECOND;

  /** After that, a run of them spans at most one part in so many of the time that it has waited. */
  private static final int BACKLOG_RESOLUTION = 64;

  private final PartitionLog log;
  private final @Nullable LogEnd fork;
  private final int depth;
  private final long startOffset;
  private final long startBytes;
  private final List<Entry> entries = new ArrayList<>(0);

  /** The offsets at which a replica's copy ends or another branch begins, once for each. */
  private final List<Long> pins = new ArrayList<>(0);

  private final ProducerStateManager producers;

  /** From each key on, the branch has been out of the log since that time. Null if it is all in. */
  private @Nullable NavigableMap<Long, Long> cuts;

  /** The records of aborted transactions lie from each key up to its value. */
  private @Nullable NavigableMap<Long, Long> aborted;

  private long endOffset;
  private long endBytes;

  /** How many entries have reached the followers that were streaming. */
  private int copiedEntries;

  private int mergeAtSize = 2;

  /** A branch that continues no other has a null {@code fork}. */
  Branch(PartitionLog log, @Nullable LogEnd fork, long startOffset, boolean warm) {
    this.log = log;
    this.fork = fork;
    this.depth = fork == null ? 0 : fork.branch().depth + 1;
    this.startOffset = startOffset;
    this.startBytes = fork == null ? 0 : fork.branch().bytesUntil(startOffset);
    this.endOffset = startOffset;
    this.endBytes = startBytes;
    this.producers = new ProducerStateManager(this, warm);
  }

  /** Only for a branch whose depth is above 0. */
  LogEnd fork() {
    return requireNonNull(fork);
  }

  int depth() {
    return depth;
  }

  long startOffset() {
    return startOffset;
  }

  long endOffset() {
    return endOffset;
  }

  long endBytes() {
    return endBytes;
  }

  LogEnd end() {
    return new LogEnd(this, endOffset);
  }

  ProducerStateManager producers() {
    return producers;
  }

  int entryCount() {
    return entries.size();
  }

  PartitionLog log() {
    return log;
  }

  Write append(RecordBatch batch, int fleet, long nowUs, long copiedAtUs) {
    Write write = new Write(this, batch, fleet, nowUs, copiedAtUs);
    batch.fate().addCopy(write);
    entries.add(write);
    endOffset += batch.size();
    endBytes += batch.bytes();
    return write;
  }

  /** A record of the broker's own takes an offset, but nobody reads or counts it. */
  void appendOwnRecord() {
    endOffset++;
  }

  void pin(long offset) {
    pins.add(offset);
  }

  void unpin(long offset) {
    pins.remove(Long.valueOf(offset));
  }

  /**
   * Whether some replica may come to hold the log up to the one offset, but not up to the other.
   */
  boolean mayEndBetween(long fromOffset, long toOffset) {
    for (int i = 0; i < pins.size(); i++) {
      if (pins.get(i) >= fromOffset && pins.get(i) < toOffset) {
        return true;
      }
    }
    return copiedEntries < entries.size() && entries.get(copiedEntries).baseOffset < toOffset;
  }

  /** The leader is about to tell clients that its followers have the log up to the offset. */
  void copyBy(long offset, long timeUs) {
    for (int i = copiedEntries; i < entries.size(); i++) {
      if (entries.get(i) instanceof Write write && write.endOffset() <= offset) {
        write.copiedAtUs = Math.min(write.copiedAtUs, timeUs);
      }
    }
  }

  /** How far a streaming follower has come, which gets each write after {@code lagUs} or sooner. */
  long copiedOffset(long nowUs, long lagUs) {
    long offset = endOffset;
    for (int i = entries.size() - 1; i >= copiedEntries; i--) {
      Write write = (Write) entries.get(i);
      if (Math.min(write.copiedAtUs, write.firstLoggedUs + lagUs) <= nowUs) {
        break;
      }
      offset = write.baseOffset;
    }
    return offset;
  }

  /** Merges entries whenever their number has doubled. No group needs those below the offset. */
  void tidy(long unreadOffset, long nowUs) {
    while (copiedEntries < entries.size()
        && ((Write) entries.get(copiedEntries)).copiedAtUs <= nowUs) {
      copiedEntries++;
    }
    if (copiedEntries < mergeAtSize) {
      return;
    }
    int kept = 1;
    for (int i = 1; i < entries.size(); i++) {
      Entry last = entries.get(kept - 1);
      Entry next = entries.get(i);
      if (i < copiedEntries && mayMerge(last, next, unreadOffset, nowUs)) {
        entries.set(kept - 1, Run.of(last, next));
      } else {
        entries.set(kept++, next);
      }
    }
    for (; entries.size() > kept; copiedEntries--) {
      entries.remove(entries.size() - 1);
    }
    mergeAtSize = 2 * copiedEntries;
  }

  /** Passes on this branch's own records between two offsets. */
  void read(
      TopicPartition partition, long fromOffset, long toOffset, Consumer<RecordBatch> reader) {
    for (int i = Math.max(0, indexAt(fromOffset)); i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.baseOffset >= toOffset) {
        return;
      }
      long from = Math.max(fromOffset, entry.baseOffset);
      long to = Math.min(toOffset, entry.endOffset());
      if (from < to) {
        reader.accept(entry.read(partition, from, to));
      }
    }
  }

  /** Passes on the parts of a range that no aborted transaction has written. */
  void forEachUnaborted(long fromOffset, long toOffset, OffsetRange action) {
    long offset = fromOffset;
    if (aborted != null) {
      Long first = aborted.floorKey(fromOffset);
      for (Map.Entry<Long, Long> gap :
          aborted.subMap(first == null ? fromOffset : first, toOffset).entrySet()) {
        if (offset < gap.getKey()) {
          action.accept(offset, gap.getKey());
        }
        offset = Math.max(offset, gap.getValue());
      }
    }
    if (offset < toOffset) {
      action.accept(offset, toOffset);
    }
  }

  void abort(long fromOffset, long toOffset) {
    if (aborted == null) {
      aborted = new TreeMap<>();
    }
    aborted.put(fromOffset, toOffset);
  }

  /** The size of the log up to an offset of this branch, or of those that it continues. */
  long bytesUntil(long offset) {
    Branch branch = holderOf(offset);
    if (offset >= branch.endOffset) {
      return branch.endBytes;
    }
    int index = branch.indexAt(offset);
    return index < 0 ? branch.startBytes : branch.entries.get(index).bytesUntil(offset);
  }

  /** When the entry with that offset began, here or in a branch that this continues, or NEVER. */
  long loggedUs(long offset) {
    Branch branch = holderOf(offset);
    int index = offset >= branch.endOffset ? -1 : branch.indexAt(offset);
    return index < 0 ? Micros.NEVER : branch.entries.get(index).firstLoggedUs;
  }

  Entry entryAt(long offset) {
    return entries.get(indexAt(offset));
  }

  /** The branch is the log again, or for the first time. */
  void restore() {
    cuts = null;
  }

  /** From now on the log holds this branch up to the offset, be that less or more than before. */
  void keepUntil(long offset, long nowUs) {
    long sinceUs = Math.min(nowUs, truncatedUs(offset));
    if (cuts == null) {
      cuts = new TreeMap<>();
    }
    cuts.headMap(offset).clear();
    cuts.put(offset, sinceUs);
  }

  /** Since when the record has not been part of the log; NEVER if it is. */
  long truncatedUs(long offset) {
    Map.Entry<Long, Long> cut = cuts == null ? null : cuts.floorEntry(offset);
    return cut == null ? Micros.NEVER : cut.getValue();
  }

  void reportTruncated(ClusterProbe probe) {
    for (Entry entry : entries) {
      long sinceUs = truncatedUs(entry.baseOffset);
      if (sinceUs != Micros.NEVER) {
        entry.countAcknowledged((fleet, records) -> probe.recordsLost(fleet, sinceUs, records));
      }
    }
  }

  private Branch holderOf(long offset) {
    Branch branch = this;
    while (offset < branch.startOffset && branch.depth > 0) {
      branch = branch.fork().branch();
    }
    return branch;
  }

  private boolean mayMerge(Entry first, Entry second, long unreadOffset, long nowUs) {
    long waitedUs = nowUs - second.lastLoggedUs();
    long spanUs = second.lastLoggedUs() - first.firstLoggedUs;
    boolean needsNoDetail =
        second.endOffset() <= unreadOffset
            || (waitedUs >= EXACT_BACKLOG_US && spanUs <= waitedUs / BACKLOG_RESOLUTION);
    return needsNoDetail && !mayEndBetween(first.endOffset(), second.endOffset());
  }

  /** The last entry that begins at or before the offset, or -1. */
  private int indexAt(long offset) {
    int low = 0;
    int high = entries.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (entries.get(middle).baseOffset <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
