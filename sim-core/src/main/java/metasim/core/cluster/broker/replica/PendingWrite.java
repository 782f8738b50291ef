package metasim.core.cluster.broker.replica;

import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;

/** A write with {@code acks=all} that waits in purgatory for the high watermark. */
public interface PendingWrite {
  /** The write to this partition has its outcome, which is known {@code delayUs} from now. */
  void complete(TopicPartition partition, ErrorCode error, long delayUs);

  /** Whether it has timed out. */
  boolean isDone();
}
