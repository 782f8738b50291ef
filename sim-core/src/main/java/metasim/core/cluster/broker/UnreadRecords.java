package metasim.core.cluster.broker;

import java.util.List;
import java.util.function.Consumer;
import metasim.core.cluster.broker.replica.Logs;
import metasim.core.metadata.Topic;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.protocol.RecordBatch;

/** One group's view of the logs. */
record UnreadRecords(String group, List<Topic> topics, Logs logs) implements GroupLog {

  @Override
  public void open() {
    topics.forEach(topic -> logs.addReader(group, topic));
  }

  @Override
  public void take(PartitionOffset until, Consumer<RecordBatch> reader) {
    logs.take(group, until, reader);
  }

  @Override
  public void takeAll(Consumer<RecordBatch> reader) {
    topics.forEach(topic -> logs.takeAll(group, topic, reader));
  }
}
