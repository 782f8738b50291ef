package metasim.core.cluster.broker.replica;

import java.util.HashMap;
import java.util.Map;
import metasim.core.event.ClusterProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Fate;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/** One append of one batch. */
final class Write extends Entry implements Fate.Copy {
  /** When every follower that was streaming has it, unless the leader dies before. */
  long copiedAtUs;

  final Branch branch;
  final RecordBatch batch;
  private final int fleet;
  private final @Nullable Write earlierCopy;
  private boolean merged;

  /** Whether the records have several copies. {@link #reportCopies} then accounts for them. */
  private boolean repeated;

  Write(Branch branch, RecordBatch batch, int fleet, long nowUs, long copiedAtUs) {
    super(branch.endOffset(), branch.endBytes(), nowUs);
    this.branch = branch;
    this.batch = batch;
    this.fleet = fleet;
    this.copiedAtUs = copiedAtUs;
    earlierCopy = (Write) batch.fate().latestCopy();
    if (earlierCopy != null) {
      earlierCopy.correctRun(-batch.size());
      earlierCopy.repeated = true;
      repeated = true;
    }
  }

  boolean isRepeated() {
    return repeated;
  }

  @Override
  public void onAcknowledged() {
    correctRun(batch.size());
  }

  @Override
  long endOffset() {
    return baseOffset + batch.size();
  }

  @Override
  long bytes() {
    return batch.bytes();
  }

  @Override
  long lastLoggedUs() {
    return firstLoggedUs;
  }

  @Override
  RecordBatch read(TopicPartition partition, long fromOffset, long toOffset) {
    return batch.slice(
        (int) (fromOffset - baseOffset), (int) (toOffset - baseOffset), firstLoggedUs);
  }

  @Override
  void countAcknowledged(Counter counter) {
    if (isCounted()) {
      counter.add(fleet, batch.size());
    }
  }

  @Override
  void mergeInto(Run run) {
    merged = true;
    run.extend(this, batch.dueUs(0), batch.dueUs(batch.size() - 1));
  }

  /**
   * At the end, the latest of several copies reports whether none is in the log, or more than one.
   */
  void reportCopies(ClusterProbe probe) {
    if (batch.fate().latestCopy() != this) {
      return;
    }
    long lastTruncatedUs = 0;
    long repeatedUs = Micros.NEVER;
    // A topic that is deleted and created again has a new log, in which the records are new.
    Map<PartitionLog, Write> laterCopies = new HashMap<>();
    for (Write copy = this; copy != null; copy = copy.earlierCopy) {
      long truncatedUs = copy.branch.truncatedUs(copy.baseOffset);
      if (truncatedUs == Micros.NEVER) {
        Write later = laterCopies.put(copy.branch.log(), copy);
        repeatedUs = later == null ? repeatedUs : later.firstLoggedUs;
      } else {
        lastTruncatedUs = Math.max(lastTruncatedUs, truncatedUs);
      }
    }
    if (repeatedUs != Micros.NEVER) {
      probe.recordsDuplicated(fleet, repeatedUs, batch.size());
    } else if (laterCopies.isEmpty() && batch.fate().isAcknowledged()) {
      probe.recordsLost(fleet, lastTruncatedUs, batch.size());
    }
  }

  private boolean isCounted() {
    return !repeated && batch.fate().isAcknowledged();
  }

  private void correctRun(long records) {
    if (merged && isCounted()) {
      ((Run) branch.entryAt(baseOffset)).add(fleet, records);
    }
  }
}
