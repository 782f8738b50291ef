package metasim.core.client.sarama;

import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.BatchBuilder;
import metasim.core.protocol.ErrorCode;

/** One record. Sarama retries and fails each by itself. */
final class Message extends BatchBuilder implements PartitionProducer.Input {
  private int retries;
  private ErrorCode lastError = ErrorCode.NONE;

  Message(TopicPartition partition, long dueUs, int recordBytes) {
    super(partition, dueUs, recordBytes);
  }

  @Override
  public int retries() {
    return retries;
  }

  ErrorCode lastError() {
    return lastError;
  }

  void countRetry(ErrorCode error) {
    retries++;
    lastError = error;
  }
}
