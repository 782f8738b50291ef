package metasim.core.client.sarama;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/**
 * Sarama's AsyncProducer. New records pass through one channel, so a topic that has to be looked
 * up, or a partition whose own channel is full, holds up all behind it and at last the application.
 */
public final class SaramaProducer implements Producer, Skippable {
  /** How long the application waits after {@code NewAsyncProducer} has failed. */
  private static final long RESTART_US = Micros.SECOND;

  final ClientContext context;
  final SaramaConfig config;
  final Brokers brokers;
  final Metadata metadata;
  final PartitionErrorLog refusals;
  private final Map<Topic, TopicProducer> topics = new HashMap<>(2);
  private final Deque<UnassignedRecord> input = new ArrayDeque<>(1);
  private final Set<Message> messages = new LinkedHashSet<>(2);
  private @Nullable Message stuck;
  private @Nullable Runnable blockedCaller;
  private boolean lookingUp;
  private boolean closing;
  private boolean closed;

  private SaramaProducer(ClientContext context, SaramaConfig config) {
    this.context = context;
    this.config = config;
    brokers = new Brokers(context, config);
    metadata = new Metadata(context, config, brokers);
    refusals = new PartitionErrorLog(context.probe());
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet) {
    SaramaConfig config = new SaramaConfig(fleet);
    return context -> new SaramaProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    metadata.startWarm(image);
    for (Topic topic : context.topics()) {
      TopicImage found = image.topic(topic);
      if (found != null && context.fleet().rate() > 0) {
        producerOf(topic).startWarm(found);
      }
    }
  }

  @Override
  public void start() {
    if (closed) {
      return;
    }
    lookingUp = true;
    metadata.start(
        failure -> {
          if (failure == null) {
            lookingUp = false;
          } else {
            while (!input.isEmpty()) {
              fail(input.remove(), RecordFailure.COULD_NOT_START);
            }
            context.clock().after(RESTART_US, this::start);
          }
          dispatch();
        });
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    input.add(new UnassignedRecord(topic, key, dueUs));
    dispatch();
    blockedCaller = input.size() > config.channelSize ? onUnblocked : null;
    return blockedCaller == null;
  }

  @Override
  public void close() {
    closing = true;
    blockedCaller = null;
    closeIfDrained();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void reportPending() {
    input.forEach(record -> context.probe().pending(record.topic(), record.dueUs()));
    messages.forEach(message -> context.probe().pending(message.build()));
  }

  @Override
  public boolean canSkip(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs) {
    int partitions = 0;
    for (Topic topic : context.topics()) {
      TopicImage image = metadata.cached(topic);
      if (image == null || isOutdated.test(image) || !producerOf(topic).follows(image)) {
        return false;
      }
      partitions += image.partitionCount();
    }
    return input.isEmpty() && Idleness.isRuledOut(context, partitions, 1, brokerIdleLimitUs);
  }

  @Override
  public long idleLimitUs() {
    return Micros.NEVER;
  }

  @Override
  public void keepAlive() {
    for (BrokerLink link : brokers.open()) {
      if (context.topics().stream()
          .map(metadata::cached)
          .anyMatch(image -> image != null && link.leadsIn(image))) {
        link.touch();
      }
    }
  }

  /** Moves new records on to their partitions, as far as nothing blocks. */
  void dispatch() {
    while (!lookingUp && (stuck == null || producerOf(stuck.partition().topic()).offer(stuck))) {
      stuck = null;
      UnassignedRecord record = input.peek();
      if (record == null) {
        break;
      }
      TopicProducer topic = producerOf(record.topic());
      if (topic.isReadyFor(record.key())) {
        assign(input.remove());
      } else {
        lookingUp = true;
        topic.lookUp(record.key(), this::afterLookUp);
      }
    }
    if (blockedCaller != null && input.size() <= config.channelSize) {
      blockedCaller.run();
      blockedCaller = null;
    }
  }

  void retry(Message message, ErrorCode error) {
    if (message.retries() >= config.retriesMax) {
      fail(message, RecordFailure.NO_RETRY_LEFT);
    } else {
      message.countRetry(error);
      producerOf(message.partition().topic()).producerOf(message.partition()).add(message);
    }
  }

  void deliver(Message message) {
    context.probe().delivered(message.build());
    release(message);
  }

  void fail(Message message, RecordFailure reason) {
    context.probe().failed(message.build(), reason);
    release(message);
  }

  private void afterLookUp(@Nullable RecordFailure failure) {
    if (failure == null) {
      assign(input.remove());
    } else {
      fail(input.remove(), failure);
    }
    // Through the clock, since an open breaker answers from inside dispatch.
    context
        .clock()
        .after(
            0,
            () -> {
              lookingUp = false;
              dispatch();
            });
  }

  private void assign(UnassignedRecord record) {
    TopicPartition partition = producerOf(record.topic()).partition(record.key());
    stuck = new Message(partition, record.dueUs(), config.recordBytes);
    messages.add(stuck);
  }

  private void fail(UnassignedRecord record, RecordFailure reason) {
    record.fail(context, reason);
    closeIfDrained();
  }

  private void release(Message message) {
    if (!messages.remove(message)) {
      throw new IllegalStateException("a record of " + message.partition() + " ended twice");
    }
    closeIfDrained();
  }

  private void closeIfDrained() {
    if (closing && !closed && messages.isEmpty() && input.isEmpty()) {
      closed = true;
      metadata.close();
      brokers.close();
    }
  }

  private TopicProducer producerOf(Topic topic) {
    return topics.computeIfAbsent(topic, key -> new TopicProducer(this, key));
  }
}
