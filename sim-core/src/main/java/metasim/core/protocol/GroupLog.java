package metasim.core.protocol;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import metasim.core.metadata.TopicPartition;

/**
 * The records that one consumer group has not yet handed to its application. The logs keep only
 * counts of others. It exists for the metrics: a client must not base any decision on it.
 */
public interface GroupLog {

  /**
   * From now on, what is written to the group's topics is kept for it. {@code onLag} hears by how
   * much the number of committed records that have not been taken changes.
   */
  void open(LongConsumer onLag);

  /** Passes on, once, each committed record below the offset, which may lie within a batch. */
  void take(PartitionOffset until, Consumer<RecordBatch> reader);

  /** The first offset that has not been taken. It falls back if the log is truncated below it. */
  long taken(TopicPartition partition);

  /** The group reads between these offsets. Returns how many it thereby has for the second time. */
  long repeat(TopicPartition partition, long fromOffset, long toOffset);

  /** Passes on every batch that has not been taken. */
  void takeAll(Consumer<RecordBatch> reader);
}
