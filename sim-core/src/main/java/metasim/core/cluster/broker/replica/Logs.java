package metasim.core.cluster.broker.replica;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import metasim.core.event.ClusterProbe;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.Weights;

/** The logs of all partitions, and which groups read them. */
public final class Logs {
  private final PartitionTable<PartitionLog> logs = new PartitionTable<>();
  private final List<PartitionLog> all = new ArrayList<>();
  private final Map<Topic, List<String>> readers = new HashMap<>();
  private final Map<Topic, SkippedWrites> skipped = new HashMap<>();

  public void addSkipped(Topic topic, double bytes, Weights weights) {
    SkippedWrites writes = skipped.get(topic);
    if (writes != null) {
      writes.add(bytes, weights);
    }
  }

  /** One group's view of its topics' logs. */
  public GroupLog readBy(String group, List<Topic> topics) {
    return new GroupLog() {
      @Override
      public void open() {
        for (Topic topic : topics) {
          readers.computeIfAbsent(topic, unused -> new ArrayList<>()).add(group);
          logs.valuesOf(topic).forEach(log -> log.addReader(group));
        }
      }

      @Override
      public void take(PartitionOffset until, Consumer<RecordBatch> reader) {
        PartitionLog log = logs.get(until.partition());
        if (log != null) {
          log.take(group, Math.min(until.offset(), log.committedOffset()), reader);
        }
      }

      @Override
      public long taken(TopicPartition partition) {
        PartitionLog log = logs.get(partition);
        return log == null ? 0 : log.taken(group);
      }

      @Override
      public void takeAll(Consumer<RecordBatch> reader) {
        for (Topic topic : topics) {
          logs.valuesOf(topic).forEach(log -> log.take(group, Long.MAX_VALUE, reader));
        }
      }
    };
  }

  /** Forgets the unread records of topics that have been deleted, as nobody waits for them. */
  public void dropDeleted(ClusterImage committed) {
    for (Map.Entry<Topic, List<String>> read : readers.entrySet()) {
      TopicImage current = committed.topic(read.getKey());
      logs.valuesOf(read.getKey()).stream()
          .filter(log -> current == null || current.id() != log.topicId())
          .forEach(
              log ->
                  read.getValue().forEach(group -> log.take(group, Long.MAX_VALUE, unread -> {})));
    }
  }

  /** The run is over. The log of a deleted topic counts as it was then, as deleting is no loss. */
  public void report(ClusterProbe probe) {
    all.forEach(log -> log.report(probe));
  }

  /** The log of a partition of this very topic, and not of an earlier one of its name. */
  PartitionLog of(TopicImage topic, TopicPartition partition, boolean warm) {
    PartitionLog known = logs.get(partition);
    if (known != null && known.topicId() == topic.id()) {
      return known;
    }
    if (known != null && known.topicId() > topic.id()) {
      // A lagging broker is applying a topic that has since been deleted and re-created. Give it a
      // log that nobody reads.
      return new PartitionLog(partition, topic.id(), 0, false, () -> 0);
    }
    // A re-created topic's offsets continue where the earlier one's ended, so consumers need no
    // offset reset.
    SkippedWrites writes = skipped.computeIfAbsent(topic.topic(), unused -> new SkippedWrites());
    writes.spreadOver(topic.partitionCount());
    PartitionLog log =
        new PartitionLog(
            partition,
            topic.id(),
            known == null ? 0 : known.endOffset(),
            warm,
            () -> writes.bytesOf(partition.partition()));
    all.add(log);
    readers.getOrDefault(topic.topic(), List.of()).forEach(log::addReader);
    logs.put(partition, log);
    return log;
  }
}
