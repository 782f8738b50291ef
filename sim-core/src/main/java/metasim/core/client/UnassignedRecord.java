package metasim.core.client;

import metasim.core.event.RecordFailure;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;

/** A record that has no partition yet, as the client does not know its topic or has no room. */
public record UnassignedRecord(Topic topic, int key, long dueUs) {
  /** Reports that the application was told of its loss. */
  public void fail(ClientContext context, RecordFailure failure) {
    RecordBatch batch = new RecordBatch(TopicPartition.unpartitioned(topic), dueUs, 0);
    context.probe().failed(batch, failure);
  }
}
