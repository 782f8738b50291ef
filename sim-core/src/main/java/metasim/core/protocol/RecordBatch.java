package metasim.core.protocol;

import java.util.Arrays;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;

/** Records for one partition. Only their size and the times at which they were due matter. */
public class RecordBatch {
  /** The batch header of message format 2. */
  public static final int HEADER_BYTES = 61;

  private static final long[] NONE = new long[0];

  private final TopicPartition partition;
  private final long firstDueUs;
  private long[] laterDueUs = NONE;
  private int size = 1;
  private int bytes;
  private long loggedUs = Micros.NEVER;

  public RecordBatch(TopicPartition partition, long dueUs, int recordBytes) {
    this.partition = partition;
    this.firstDueUs = dueUs;
    this.bytes = HEADER_BYTES + recordBytes;
  }

  public final void add(long dueUs, int recordBytes) {
    if (size > laterDueUs.length) {
      laterDueUs = Arrays.copyOf(laterDueUs, 2 * size);
    }
    laterDueUs[size++ - 1] = dueUs;
    bytes += recordBytes;
  }

  public final TopicPartition partition() {
    return partition;
  }

  public final int size() {
    return size;
  }

  public final int bytes() {
    return bytes;
  }

  /** When the application wanted to send the record. The first is the oldest. */
  public final long dueUs(int record) {
    return record == 0 ? firstDueUs : laterDueUs[record - 1];
  }

  /** Returns false if a log has it already, so that a retried record is not consumed twice. */
  public final boolean markLogged(long nowUs) {
    boolean first = loggedUs == Micros.NEVER;
    loggedUs = Math.min(loggedUs, nowUs);
    return first;
  }

  /** When a log first took it in, for its consumers. A batch that no log has counts as written. */
  public final long loggedUs() {
    return loggedUs == Micros.NEVER ? firstDueUs : loggedUs;
  }
}
