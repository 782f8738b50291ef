package metasim.core.cluster.broker.replica;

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

  private final Branch branch;
  private final RecordBatch batch;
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
    long firstUs = Micros.NEVER;
    long secondUs = Micros.NEVER;
    for (Write copy = this; copy != null; copy = copy.earlierCopy) {
      long truncatedUs = copy.branch.truncatedUs(copy.baseOffset);
      if (truncatedUs != Micros.NEVER) {
        lastTruncatedUs = Math.max(lastTruncatedUs, truncatedUs);
      } else if (copy.branch.isOfSameLog(branch)) {
        secondUs = firstUs;
        firstUs = copy.firstLoggedUs;
      }
    }
    if (secondUs != Micros.NEVER) {
      probe.recordsDuplicated(fleet, secondUs, batch.size());
    } else if (firstUs == Micros.NEVER && batch.fate().isAcknowledged()) {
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
