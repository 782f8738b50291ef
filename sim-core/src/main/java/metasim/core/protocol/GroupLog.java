package metasim.core.protocol;

import java.util.function.Consumer;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import org.jspecify.annotations.Nullable;

/**
 * The records that one consumer group has not yet handed to its application. The logs keep no
 * others. It serves the metrics and the state at time 0: no running client may decide anything by
 * it.
 */
public interface GroupLog {
  /** The leader of the group's partition of the offsets topic, for members that start settled. */
  @Nullable BrokerInfo coordinatorIn(ClusterImage image);

  /** From now on, what is written to the group's topics is kept for it. */
  void open();

  /** Passes on, once, each batch of the partition below the offset, and forgets it. */
  void take(PartitionOffset until, Consumer<RecordBatch> reader);

  /** Passes on every batch that has not been taken. */
  void takeAll(Consumer<RecordBatch> reader);
}
