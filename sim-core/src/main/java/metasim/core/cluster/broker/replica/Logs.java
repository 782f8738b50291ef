package metasim.core.cluster.broker.replica;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import metasim.core.event.ClusterProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionTable;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.protocol.RecordBatch;

/** The logs of all partitions, and which groups read them. */
public final class Logs {
  private final PartitionTable<PartitionLog> logs = new PartitionTable<>();
  private final List<PartitionLog> all = new ArrayList<>();
  private final Map<Topic, List<View>> views = new LinkedHashMap<>();
  private final Map<Topic, SkippedWrites> skipped = new HashMap<>();
  private boolean keepsAllRecords;

  public SkippedWrites skippedWrites(Topic topic) {
    return skipped.computeIfAbsent(topic, unused -> new SkippedWrites());
  }

  /** One group's view of its topics' logs. */
  public GroupLog readBy(List<Topic> topics, boolean readsCommitted) {
    return new View(topics, readsCommitted);
  }

  /** Since when an open transaction has hidden records of the partition, or NEVER. */
  public long unstableSinceUs(TopicPartition partition) {
    PartitionLog log = logs.get(partition);
    return log == null ? Micros.NEVER : log.unstableSinceUs();
  }

  /** Since when the partition has held a record that nobody has read, or NEVER. */
  public long backlogSinceUs(TopicPartition partition) {
    PartitionLog log = logs.get(partition);
    return log == null ? Micros.NEVER : log.backlogSinceUs();
  }

  /** Since when an open transaction has hidden records of the topic, or NEVER. */
  public long unstableSinceUs(Topic topic) {
    return logs.valuesOf(topic).stream()
        .mapToLong(PartitionLog::unstableSinceUs)
        .min()
        .orElse(Micros.NEVER);
  }

  /** Forgets the unread records of topics that have been deleted, as nobody waits for them. */
  public void dropDeleted(ClusterImage committed) {
    for (Topic topic : views.keySet()) {
      TopicImage current = committed.topic(topic);
      logs.valuesOf(topic).stream()
          .filter(log -> current == null || current.id() != log.topicId())
          .forEach(PartitionLog::dropUnread);
    }
  }

  /** From now on no batch is forgotten. The result tells what each log then holds. */
  public Supplier<List<List<RecordBatch>>> keepAllRecords() {
    keepsAllRecords = true;
    all.forEach(PartitionLog::keepAllRecords);
    return () -> all.stream().map(PartitionLog::allRecords).toList();
  }

  /** The run is over. The log of a deleted topic counts as it was then, as deleting is no loss. */
  public void report(ClusterProbe probe, long nowUs) {
    all.forEach(log -> log.report(probe, nowUs));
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
      return register(new PartitionLog(partition, topic.id(), 0, false, () -> 0));
    }
    // A re-created topic's offsets continue where the earlier one's ended, so consumers need no
    // offset reset.
    SkippedWrites writes = skippedWrites(topic.topic());
    writes.spreadOver(topic.partitionCount());
    PartitionLog log =
        new PartitionLog(
            partition,
            topic.id(),
            known == null ? 0 : known.endOffset(),
            warm,
            () -> writes.bytesOf(partition.partition()));
    if (known != null) {
      known.dropUnread();
    }
    views.getOrDefault(topic.topic(), List.of()).forEach(view -> view.add(log));
    logs.put(partition, log);
    return register(log);
  }

  private PartitionLog register(PartitionLog log) {
    all.add(log);
    if (keepsAllRecords) {
      log.keepAllRecords();
    }
    return log;
  }

  private final class View implements GroupLog {
    private final List<Topic> topics;
    private final boolean readsCommitted;
    private final PartitionTable<LogReader> readers = new PartitionTable<>();
    private LongConsumer onLag = records -> {};

    View(List<Topic> topics, boolean readsCommitted) {
      this.readsCommitted = readsCommitted;
      this.topics = topics;
    }

    @Override
    public void open(LongConsumer listener) {
      onLag = listener;
      for (Topic topic : topics) {
        views.computeIfAbsent(topic, unused -> new ArrayList<>()).add(this);
        logs.valuesOf(topic).forEach(this::add);
      }
    }

    @Override
    public void take(PartitionOffset until, Consumer<RecordBatch> consumer) {
      LogReader reader = readers.get(until.partition());
      if (reader != null) {
        reader.take(Math.min(until.offset(), reader.log.committedOffset()), consumer);
      }
    }

    @Override
    public long taken(TopicPartition partition) {
      LogReader reader = readers.get(partition);
      return reader == null ? 0 : reader.takenOffset();
    }

    @Override
    public long repeat(TopicPartition partition, long fromOffset, long toOffset) {
      LogReader reader = readers.get(partition);
      return reader == null ? 0 : reader.repeat(fromOffset, toOffset);
    }

    @Override
    public void takeAll(Consumer<RecordBatch> consumer) {
      readers.values().forEach(reader -> reader.takeAll(consumer));
    }

    void add(PartitionLog log) {
      readers.put(log.partition(), log.addReader(readsCommitted, onLag));
    }
  }
}
