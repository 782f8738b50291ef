package metasim.core.protocol;

import java.util.Arrays;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Gathers records into a {@link RecordBatch}, as Kafka's MemoryRecordsBuilder does. */
public class BatchBuilder {
  private final TopicPartition partition;
  private final long firstDueUs;
  private long[] laterDueUs = RecordBatch.NO_TIMES;
  private int size = 1;
  private int bytes;
  private @Nullable RecordBatch built;

  public BatchBuilder(TopicPartition partition, long dueUs, int recordBytes) {
    this.partition = partition;
    this.firstDueUs = dueUs;
    this.bytes = RecordBatch.HEADER_BYTES + recordBytes;
  }

  public final void add(long dueUs, int recordBytes) {
    if (built != null) {
      throw new IllegalStateException("a batch for " + partition + " is closed");
    }
    if (size > laterDueUs.length) {
      laterDueUs = Arrays.copyOf(laterDueUs, 2 * size);
    }
    laterDueUs[size++ - 1] = dueUs;
    bytes += recordBytes;
  }

  /** Closes the batch. It returns the same one each time, until {@link #number} is called. */
  public final RecordBatch build() {
    if (built == null) {
      built = new RecordBatch(partition, firstDueUs, laterDueUs, size, bytes, firstDueUs);
    }
    return built;
  }

  /** Closes the batch, and gives it a sequence number or a new one. */
  public final void number(ProducerId id, int epoch, int sequence) {
    built = build().numbered(id, epoch, sequence);
  }

  public final boolean isNumbered() {
    return built != null && built.producerId() != null;
  }

  public final TopicPartition partition() {
    return partition;
  }

  public final long firstDueUs() {
    return firstDueUs;
  }

  public final int size() {
    return size;
  }

  public final int bytes() {
    return bytes;
  }
}
