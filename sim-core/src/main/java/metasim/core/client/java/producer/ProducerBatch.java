package metasim.core.client.java.producer;

import metasim.core.metadata.PartitionState;
import metasim.core.protocol.BatchBuilder;
import org.jspecify.annotations.Nullable;

/** A batch, from its first record until it is acknowledged or fails. */
final class ProducerBatch extends BatchBuilder {
  final PartitionQueue queue;
  final long createdUs;
  @Nullable ProducerBatch next;

  /** When it was created or, once it has been sent, when it was last put back. */
  long waitingSinceUs;

  int attempts;
  int sentAtLeaderEpoch = PartitionState.NO_EPOCH;
  boolean inFlight;

  /** It has expired or been acknowledged, so a late answer means nothing. */
  boolean done;

  ProducerBatch(PartitionQueue queue, long dueUs, int recordBytes, long nowUs) {
    super(queue.partition, dueUs, recordBytes);
    this.queue = queue;
    createdUs = nowUs;
    waitingSinceUs = nowUs;
  }

  boolean hasRoom(ProducerConfig config) {
    return attempts == 0 && bytes() + config.recordBytes() <= config.allocationBytes();
  }
}
