package metasim.core.cluster.broker.replica;

import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;

/** Neighbouring records in a {@link Branch}: one producer's batch, or a summary of several. */
abstract sealed class Entry permits Write, Run {
  /** Takes a count of one fleet's records. */
  interface Counter {
    void add(int fleet, long records);
  }

  final long baseOffset;
  final long bytesBefore;
  final long firstLoggedUs;

  Entry(long baseOffset, long bytesBefore, long firstLoggedUs) {
    this.baseOffset = baseOffset;
    this.bytesBefore = bytesBefore;
    this.firstLoggedUs = firstLoggedUs;
  }

  abstract long endOffset();

  abstract long bytes();

  abstract long lastLoggedUs();

  /** The records between two offsets within this entry. */
  abstract RecordBatch read(TopicPartition partition, long fromOffset, long toOffset);

  /** Counts the records that their producers take for written, and that have no other copy. */
  abstract void countAcknowledged(Counter counter);

  /** Adds its records to the run that ends where it begins. It then leaves the log. */
  abstract void mergeInto(Run run);

  /** The size of the log up to an offset that is not below this entry. */
  final long bytesUntil(long offset) {
    double share =
        Math.min(1, (double) (offset - baseOffset) / (double) (endOffset() - baseOffset));
    return bytesBefore + Math.round(share * (double) bytes());
  }
}
