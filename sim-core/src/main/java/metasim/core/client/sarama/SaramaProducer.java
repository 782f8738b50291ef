package metasim.core.client.sarama;

import java.util.LinkedHashMap;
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
 * Sarama's AsyncProducer. Each topic has a channel of its own for new records, and the application
 * blocks when one of them is full.
 */
public final class SaramaProducer implements Producer, Skippable {

  final ClientContext context;
  final SaramaConfig config;
  final Brokers brokers;
  final Metadata metadata;
  final PartitionErrorLog refusals;
  final Muter muter;
  private final Map<Topic, TopicProducer> topics = new LinkedHashMap<>(2);

  private final Set<Message> messages = new LinkedHashSet<>(2);

  /** The topic of the last record, which fast-forward asks about several times. */
  private @Nullable TopicProducer last;

  private boolean starting;
  private boolean closing;
  private boolean closed;

  private SaramaProducer(ClientContext context, SaramaConfig config) {
    this.context = context;
    this.config = config;
    brokers = new Brokers(context, config);
    metadata = new Metadata(context, config, brokers);
    refusals = new PartitionErrorLog(context.probe());
    muter = new Muter(config);
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet) {
    SaramaConfig config = new SaramaConfig(fleet);
    return context -> new SaramaProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    metadata.startWarm(image, context.topics());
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
    starting = true;
    metadata.start(
        failure -> {
          if (failure == null) {
            starting = false;
            topics.values().forEach(TopicProducer::dispatch);
          } else {
            topics.values().forEach(topic -> topic.failWaiting(RecordFailure.COULD_NOT_START));
            context.clock().after(Metadata.RESTART_US, this::start);
          }
        });
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    return producerOf(topic).add(new UnassignedRecord(topic, key, dueUs), onUnblocked);
  }

  @Override
  public void close() {
    closing = true;
    topics.values().forEach(TopicProducer::forgetCaller);
    closeIfDrained();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void reportPending() {
    topics.values().forEach(TopicProducer::reportPending);
    messages.forEach(message -> context.probe().pending(message.build()));
  }

  @Override
  public int partitionOf(Topic topic, int key) {
    return starting ? NONE : producerOf(topic).foresee(key);
  }

  @Override
  public int promptLeader(Topic topic, int partition) {
    BrokerProducer broker = producerOf(topic).steadyBroker(partition);
    return broker == null ? NONE : broker.promptLeader(topic.partition(partition));
  }

  @Override
  public void onSkipped(TopicPartition partition, int leader, long dueUs) {
    refusals.served(partition);
    producerOf(partition.topic()).onSkipped(partition.partition());
  }

  @Override
  public boolean followsKeys() {
    return true;
  }

  @Override
  public boolean isAtRest() {
    return !brokers.lock.keepsReadersOut();
  }

  @Override
  public boolean isConnected(Predicate<TopicImage> passes) {
    for (Topic topic : context.topics()) {
      TopicImage image = metadata.cached(topic);
      if (image == null || !passes.test(image) || !producerOf(topic).follows(image)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean staysInUse() {
    return Idleness.isRuledOut(context, metadata::cached, 1, idleLimitUs());
  }

  @Override
  public double recordsPerRequest() {
    return 1
        + context.fleet().rate()
            * Micros.toSeconds(config.flushIntervalUs)
            / context.surroundings().brokers();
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

  boolean isStarting() {
    return starting;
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

  /** A record has been given its partition. */
  Message admit(TopicPartition partition, long dueUs) {
    Message message = new Message(partition, dueUs, config.recordBytes);
    messages.add(message);
    return message;
  }

  void fail(UnassignedRecord record, RecordFailure reason) {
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
    if (closing && !closed && messages.isEmpty() && !hasWaitingRecords()) {
      closed = true;
      metadata.close();
    }
  }

  private boolean hasWaitingRecords() {
    return topics.values().stream().anyMatch(TopicProducer::hasWaitingRecords);
  }

  TopicProducer producerOf(Topic topic) {
    if (last == null || last.topic != topic) {
      last = topics.computeIfAbsent(topic, key -> new TopicProducer(this, key));
    }
    return last;
  }
}
