package metasim.core.protocol;

import java.util.function.Consumer;

/**
 * The records that one consumer group has not yet handed to its application. The logs keep no
 * others. It exists for the metrics: a client must not base any decision on it.
 */
public interface GroupLog {

  /** From now on, what is written to the group's topics is kept for it. */
  void open();

  /** Passes on, once, each batch of the partition below the offset, and forgets it. */
  void take(PartitionOffset until, Consumer<RecordBatch> reader);

  /** Passes on every batch that has not been taken. */
  void takeAll(Consumer<RecordBatch> reader);
}
