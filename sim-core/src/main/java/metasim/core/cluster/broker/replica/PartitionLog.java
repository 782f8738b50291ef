package metasim.core.cluster.broker.replica;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import metasim.core.metadata.Address;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * The one log that stands for all replicas of a partition. An offset counts batches. They are kept
 * only until every consumer group has taken them.
 */
public final class PartitionLog {
  /** A null batch is one that a producer sent twice. */
  private record Entry(@Nullable RecordBatch batch, long bytesBefore) {}

  private final long topicId;
  private final LongSupplier skippedBytes;
  private long endOffset;
  private long committedOffset;
  private long bytes;
  private int writerEpoch;
  private @Nullable Address writer;
  private @Nullable Map<Address, Long> copiedBytes;
  private Map<String, Long> takenByGroup = Map.of();
  private List<Entry> kept = List.of();
  private boolean hasReaders;

  PartitionLog(long topicId, long startOffset, LongSupplier skippedBytes) {
    this.skippedBytes = skippedBytes;
    this.topicId = topicId;
    this.endOffset = startOffset;
    this.committedOffset = startOffset;
  }

  /** The size of the batches between two offsets, as far as they are kept. */
  public long bytesBetween(long fromOffset, long toOffset) {
    return bytesBefore(toOffset) - bytesBefore(fromOffset);
  }

  void addReader(String group) {
    if (!hasReaders) {
      hasReaders = true;
      takenByGroup = new HashMap<>();
      kept = new ArrayList<>();
    }
    takenByGroup.putIfAbsent(group, endOffset);
  }

  void take(String group, long untilOffset, Consumer<RecordBatch> reader) {
    long fromOffset = takenByGroup.getOrDefault(group, endOffset);
    long toOffset = Math.min(untilOffset, endOffset);
    if (fromOffset >= toOffset) {
      return;
    }
    for (long offset = fromOffset; offset < toOffset; offset++) {
      RecordBatch batch = kept.get((int) (offset - firstKeptOffset())).batch();
      if (batch != null) {
        reader.accept(batch);
      }
    }
    takenByGroup.put(group, toOffset);
    int unneeded = (int) (Collections.min(takenByGroup.values()) - firstKeptOffset());
    // Trim only when over half is unneeded, so that each batch is moved a constant number of times.
    if (unneeded > kept.size() / 2) {
      kept.subList(0, unneeded).clear();
    }
  }

  long endOffset() {
    return endOffset;
  }

  long committedOffset() {
    return committedOffset;
  }

  long topicId() {
    return topicId;
  }

  /** From now on, what leaders of earlier epochs append is lost. */
  void takeOver(int leaderEpoch, Address leader) {
    if (leaderEpoch < writerEpoch) {
      return;
    }
    if (writer != null && writer != leader) {
      markCopied(writer, bytes());
    }
    writer = leader;
    writerEpoch = leaderEpoch;
  }

  boolean isWrittenIn(int leaderEpoch) {
    return writerEpoch == leaderEpoch;
  }

  /** A null batch is a write that no consumer reads. */
  void append(@Nullable RecordBatch batch, long nowUs) {
    if (hasReaders) {
      kept.add(new Entry(batch != null && batch.markLogged(nowUs) ? batch : null, bytes));
    }
    endOffset++;
    bytes += batch == null ? 0 : batch.bytes();
  }

  void commit(long offset) {
    committedOffset = Math.max(committedOffset, offset);
  }

  long bytes() {
    return bytes + skippedBytes.getAsLong();
  }

  /** Notes how much is on a host's disk, for when its replica has to catch up. */
  void markCopied(Address host, long untilBytes) {
    if (copiedBytes == null) {
      copiedBytes = new HashMap<>(4);
    }
    copiedBytes.put(host, untilBytes);
  }

  long bytesMissingOn(Address host) {
    return bytes() - (copiedBytes == null ? 0 : copiedBytes.getOrDefault(host, 0L));
  }

  private long firstKeptOffset() {
    return endOffset - kept.size();
  }

  private long bytesBefore(long offset) {
    long index = Math.max(0, offset - firstKeptOffset());
    return index < kept.size() ? kept.get((int) index).bytesBefore() : bytes;
  }
}
