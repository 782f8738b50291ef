package metasim.core.cluster.broker.group;

import java.util.List;
import java.util.function.Consumer;
import metasim.core.cluster.broker.replica.Logs;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/** One group's view of the logs. */
record UnreadRecords(StoredGroup group, List<Topic> topics, Logs logs) implements GroupLog {
  @Override
  public @Nullable BrokerInfo coordinatorIn(ClusterImage image) {
    return OffsetsTopic.coordinator(image, group.home);
  }

  @Override
  public void open() {
    topics.forEach(topic -> logs.addReader(group.name, topic));
  }

  @Override
  public void take(PartitionOffset until, Consumer<RecordBatch> reader) {
    logs.take(group.name, until, reader);
  }

  @Override
  public void takeAll(Consumer<RecordBatch> reader) {
    topics.forEach(topic -> logs.takeAll(group.name, topic, reader));
  }
}
