package metasim.core.cluster.broker.replica;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import metasim.core.event.ClusterProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Address;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * The one log that stands for all replicas of a partition. An offset counts records.
 *
 * <p>Each leader writes a {@link Branch} of its own, which forks where its copy ended when it took
 * over. The log is the branch of the highest leader epoch, with all that leads up to it. Whatever
 * else was written is truncated, unless a replica that still has it is elected later.
 */
public final class PartitionLog {
  /** What one host's disk holds. It is not kept up to date while a follower streams. */
  private static final class Disk {
    /** Null while it is empty. */
    @Nullable LogEnd end;

    /** The branch that it wrote, until it follows another leader. It has all of that. */
    @Nullable Branch written;

    /** Its share of {@link #bytes}, for when it has to catch up. */
    long bytes;
  }

  private final TopicPartition partition;
  private final long topicId;
  private final LongSupplier skippedBytes;
  private final List<Branch> branches = new ArrayList<>(1);
  private final Map<Address, Disk> disks = new HashMap<>(4);

  /** The writes of records that had been written before. */
  private final List<Write> repeats = new ArrayList<>(0);

  private final List<LogReader> readers = new ArrayList<>(0);

  /** Every write there has been. Only a checked run keeps them. */
  private @Nullable List<Write> history;

  /** Null until a transaction comes. */
  private @Nullable TransactionIndex transactions;

  /** Whether committed records were ever truncated, so that an offset may have had two records. */
  private boolean rewritten;

  private Branch current;
  private long committedOffset;
  private long bytes;
  private boolean hasHadLeader;
  private int writerEpoch;
  private @Nullable Disk writer;

  /** A warm log is as old as the run, so it knows the producers that are. */
  PartitionLog(
      TopicPartition partition,
      long topicId,
      long startOffset,
      boolean warm,
      LongSupplier skippedBytes) {
    this.partition = partition;
    this.topicId = topicId;
    this.skippedBytes = skippedBytes;

    this.committedOffset = startOffset;
    this.current = new Branch(this, null, startOffset, warm);
    branches.add(current);
  }

  /** The size of the records between two offsets. Within an entry, all count as equally large. */
  public long bytesBetween(long fromOffset, long toOffset) {
    return current.bytesUntil(toOffset) - current.bytesUntil(fromOffset);
  }

  /** The highest offset, up to {@code toOffset}, until which the records fit into so many bytes. */
  public long offsetWithin(long fromOffset, long toOffset, long bytesMax) {
    long fits = fromOffset;
    for (long tooFar = toOffset + 1; tooFar - fits > 1; ) {
      long middle = (fits + tooFar) >>> 1;
      if (bytesBetween(fromOffset, middle) <= bytesMax) {
        fits = middle;
      } else {
        tooFar = middle;
      }
    }
    return fits;
  }

  /** Since when an open transaction has hidden records from {@code read_committed}, or NEVER. */
  long unstableSinceUs() {
    return transactions == null ? Micros.NEVER : transactions.unstableSinceUs();
  }

  /** When the oldest record came that no group has had or, without one, that is not committed. */
  long backlogSinceUs() {
    long offset = readers.isEmpty() ? committedOffset : 0;
    for (int i = 0; i < readers.size(); i++) {
      offset = Math.max(offset, readers.get(i).takenOffset());
    }
    return current.loggedUs(offset);
  }

  /** The last stable offset, for a replica whose high watermark is given. */
  long stableOffset(long highWatermark) {
    return transactions == null
        ? highWatermark
        : Math.min(highWatermark, transactions.firstUnstableOffset());
  }

  TransactionIndex transactions() {
    if (transactions == null) {
      transactions = new TransactionIndex();
    }
    return transactions;
  }

  Collection<TransactionIndex.Held> held() {
    return transactions == null ? List.of() : transactions.held();
  }

  boolean isRewritten() {
    return rewritten;
  }

  LogReader addReader(boolean readsCommitted, LongConsumer onLag) {
    LogReader reader = new LogReader(this, readsCommitted, onLag);
    if (history != null) {
      reader.beginCheck();
    }
    readers.add(reader);
    return reader;
  }

  /** Nobody waits for the records of a deleted topic. */
  void dropUnread() {
    readers.forEach(reader -> reader.takeAll(unread -> {}));
  }

  /** Passes on the records between two offsets. Those that every group has had have rough times. */
  void read(long fromOffset, long toOffset, Consumer<RecordBatch> reader) {
    if (fromOffset >= current.startOffset()) {
      current.read(partition, fromOffset, toOffset, reader);
      return;
    }
    for (LogEnd part : partsFrom(fromOffset)) {
      part.branch().read(partition, fromOffset, Math.min(toOffset, part.offset()), reader);
    }
  }

  /** Passes on the parts of a range that no aborted transaction has written. */
  void forEachUnaborted(long fromOffset, long toOffset, OffsetRange action) {
    if (transactions == null) {
      action.accept(fromOffset, toOffset);
      return;
    }
    long offset = fromOffset;
    for (LogEnd part : partsFrom(fromOffset)) {
      long untilOffset = Math.min(toOffset, part.offset());
      if (offset < untilOffset) {
        part.branch().forEachUnaborted(offset, untilOffset, action);
        offset = untilOffset;
      }
    }
  }

  /** The branches that make up the log from an offset on, each with where it is left. */
  private Deque<LogEnd> partsFrom(long fromOffset) {
    Deque<LogEnd> parts = new ArrayDeque<>(List.of(current.end()));
    for (Branch branch = current;
        branch.depth() > 0 && branch.startOffset() > fromOffset;
        branch = branch.fork().branch()) {
      parts.addFirst(branch.fork());
    }
    return parts;
  }

  long endOffset() {
    return current.endOffset();
  }

  long committedOffset() {
    return committedOffset;
  }

  /** How much of a leader's copy is committed. A deposed leader's own writes never are. */
  long committedOffset(Branch branch) {
    return branch == current
        ? committedOffset
        : Math.min(committedOffset, branch.end().commonWith(current.end()).offset());
  }

  TopicPartition partition() {
    return partition;
  }

  long topicId() {
    return topicId;
  }

  /**
   * The branch that a host writes while it leads. It is no part of the log until {@link #takeOver}.
   */
  Branch branchOf(Address leader, long nowUs) {
    Disk disk = diskOf(leader);
    Branch branch = disk.written;
    if (branch == null) {
      branch = hasHadLeader ? fork(disk.end) : current;
      hasHadLeader = true;
      setEnd(disk, null);
      disk.written = branch;
      if (branch != current) {
        branch.keepUntil(branch.startOffset(), nowUs);
      }
    }
    return branch;
  }

  /** The leader's branch becomes the log, unless its epoch is over. */
  void takeOver(int leaderEpoch, Address leader, long nowUs) {
    if (leaderEpoch < writerEpoch) {
      return;
    }
    if (writer != null && writer.written == current) {
      writer.bytes = bytes();
    }
    writer = diskOf(leader);
    writerEpoch = leaderEpoch;
    Branch branch = branchOf(leader, nowUs);
    if (branch != current) {
      truncateTo(branch, nowUs);
    }
  }

  boolean isWrittenIn(int leaderEpoch) {
    return writerEpoch == leaderEpoch;
  }

  void append(Branch branch, RecordBatch batch, int fleet, long nowUs, long copiedAtUs) {
    Write write = branch.append(batch, fleet, nowUs, copiedAtUs);
    if (history != null) {
      history.add(write);
    }
    if (write.isRepeated()) {
      repeats.add(write);
    }
    bytes += branch == current ? batch.bytes() : 0;
  }

  /** Lets the branch drop the detail that nobody needs any more. */
  void tidy(Branch branch, long nowUs) {
    long unreadOffset = Long.MAX_VALUE;
    for (int i = 0; i < readers.size(); i++) {
      unreadOffset = Math.min(unreadOffset, readers.get(i).takenOffset());
    }
    branch.tidy(unreadOffset, nowUs);
    if (transactions != null) {
      transactions.forgetHeldBelow(unreadOffset);
    }
  }

  void commit(Branch branch, long offset) {
    if (branch == current) {
      committedOffset = Math.max(committedOffset, offset);
      for (int i = 0; i < readers.size(); i++) {
        readers.get(i).updateLag();
      }
    }
  }

  /** All that leaders have written or fast-forward has skipped, and so followers have to copy. */
  long bytes() {
    return bytes + skippedBytes.getAsLong();
  }

  /** A follower begins to fetch from a leader, and first drops what that one does not have. */
  void follow(Address host, Branch branch) {
    Disk disk = diskOf(host);
    LogEnd end = disk.written == null ? disk.end : disk.written.end();
    disk.written = null;
    setEnd(disk, end == null ? null : end.commonWith(branch.end()));
  }

  void markCopied(Address host, LogEnd end, long untilBytes) {
    Disk disk = diskOf(host);
    disk.written = null;
    disk.bytes = untilBytes;
    setEnd(disk, end);
  }

  void erase(Address host) {
    Disk disk = diskOf(host);
    disk.written = null;
    disk.bytes = 0;
    setEnd(disk, null);
  }

  long bytesMissingOn(Address host) {
    return bytes() - diskOf(host).bytes;
  }

  /** The run is over: reports the records that are lost, and those that it has more than once. */
  void report(ClusterProbe probe, long nowUs) {
    if (transactions != null) {
      transactions.finish(endOffset(), nowUs);
    }
    if (history != null) {
      readers.forEach(reader -> reader.check(allWrites()));
    }
    branches.forEach(branch -> branch.reportTruncated(probe));
    repeats.forEach(write -> write.reportCopies(probe));
  }

  void keepAllRecords() {
    history = new ArrayList<>();
    readers.forEach(LogReader::beginCheck);
  }

  List<RecordBatch> allRecords() {
    return allWrites().stream().map(write -> write.batch).toList();
  }

  /** Finds the log's writes from the forks alone, and so without any of the running counts. */
  private List<Write> allWrites() {
    Map<Branch, Long> ends = new HashMap<>(Map.of(current, current.endOffset()));
    for (Branch branch = current; branch.depth() > 0; branch = branch.fork().branch()) {
      ends.put(branch.fork().branch(), branch.fork().offset());
    }
    return requireNonNull(history).stream()
        .filter(write -> write.endOffset() <= ends.getOrDefault(write.branch, 0L))
        .toList();
  }

  private Disk diskOf(Address host) {
    return disks.computeIfAbsent(host, unused -> new Disk());
  }

  private static void setEnd(Disk disk, @Nullable LogEnd end) {
    if (disk.end != null) {
      disk.end.branch().unpin(disk.end.offset());
    }
    disk.end = end;
    if (end != null) {
      end.branch().pin(end.offset());
    }
  }

  private Branch fork(@Nullable LogEnd copied) {
    Branch root = branches.get(0);
    LogEnd end = copied == null ? new LogEnd(root, root.startOffset()) : copied;
    boolean warm = copied != null && end.branch().producers().isWarm();
    // Skipping the branches of which it has nothing keeps an idle partition's chain short.
    while (end.branch().depth() > 0 && end.offset() == end.branch().startOffset()) {
      end = end.branch().fork();
    }
    end.branch().pin(end.offset());
    Branch branch = new Branch(this, end, end.offset(), warm);
    branches.add(branch);
    return branch;
  }

  private void truncateTo(Branch next, long nowUs) {
    long commonOffset = current.end().commonWith(next.end()).offset();
    rewritten |= commonOffset < committedOffset;
    committedOffset = Math.min(committedOffset, commonOffset);
    readers.forEach(reader -> reader.truncateTo(commonOffset));
    current = next;
    next.restore();
    // A branch is younger than the one that it continues, so one pass meets each fork in turn.
    Branch child = next;
    for (int i = branches.size() - 1; i >= 0; i--) {
      Branch branch = branches.get(i);
      if (child.depth() > 0 && child.fork().branch() == branch) {
        branch.keepUntil(child.startOffset(), nowUs);
        child = branch;
      } else if (branch != next) {
        branch.keepUntil(branch.startOffset(), nowUs);
      }
    }
    if (transactions != null) {
      transactions.truncateTo(commonOffset);
    }
  }
}
