package metasim.core.client.franz;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.ClientEvent;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.InitProducerId;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProducerId;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/**
 * A {@code kgo.Client} whose application calls {@code Produce}, and {@code Flush} before it closes.
 */
public final class FranzProducer implements Producer, Skippable {
  private record Blocked(UnassignedRecord record, Runnable onUnblocked) {}

  final ClientContext context;
  final ProducerConfig config;
  final Brokers brokers;
  final Metadata metadata;
  final PartitionErrorLog refusals;
  private final Map<Topic, TopicQueues> topics = new LinkedHashMap<>(2);
  private final Map<Integer, Sink> sinks = new LinkedHashMap<>();
  private @Nullable ProducerId id;
  private @Nullable Blocked blocked;
  private int epoch;
  private int buffered;
  private boolean askingForId;
  private boolean closing;

  private FranzProducer(ClientContext context, ProducerConfig config) {
    this.context = context;
    this.config = config;
    brokers = new Brokers(context, config.client);
    refusals = new PartitionErrorLog(context.probe());
    metadata = new Metadata(brokers, this::onRefreshed, this::countFailedTry);
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet) {
    ProducerConfig config = new ProducerConfig(fleet);
    return context -> new FranzProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    List<Topic> used = context.fleet().rate() > 0 ? context.topics() : List.of();
    metadata.startWarm(image, used);
    id = config.idempotent ? ProducerId.warm() : null;
    List<TopicImage> images = used.stream().map(image::topic).filter(Objects::nonNull).toList();
    images.forEach(topic -> topics.put(topic.topic(), new TopicQueues(this, topic.topic(), topic)));
    List<BrokerInfo> leaders =
        image.brokers().all().stream()
            .filter(broker -> images.stream().anyMatch(topic -> topic.hasLeader(broker.id())))
            .toList();
    IntToLongFunction idleTimes = Idleness.atStartUs(context, leaders.size(), recordsPerVisit());
    for (BrokerInfo leader : leaders) {
      sinks.put(leader.id(), new Sink(this, leader.id(), true));
      long idleUs = idleTimes.applyAsLong(leader.id());
      if (idleUs < Math.min(idleLimitUs(), context.surroundings().brokerIdleLimitUs())) {
        requireNonNull(brokers.find(leader.id())).link(Link.Kind.PRODUCE).startWarm(idleUs);
      }
    }
  }

  @Override
  public void start() {
    metadata.start();
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    if (RecordBatch.HEADER_BYTES + config.recordBytes > config.batchBytesMax) {
      new UnassignedRecord(topic, key, dueUs).fail(context, RecordFailure.TOO_LARGE);
    } else if (buffered < config.bufferedRecordsMax) {
      buffered++;
      queuesOf(topic).add(key, dueUs);
    } else {
      blocked = new Blocked(new UnassignedRecord(topic, key, dueUs), onUnblocked);
      context.emit(() -> new ClientEvent.SendBlocked(topic, true));
      sinks.values().forEach(Sink::drainSoon);
    }
    return blocked == null;
  }

  @Override
  public void close() {
    closing = true;
    if (blocked != null) {
      blocked.record().fail(context, RecordFailure.STOPPED);
      blocked = null;
    }
    sinks.values().forEach(Sink::drainSoon);
    release(0);
  }

  @Override
  public boolean isClosed() {
    return brokers.isClosed();
  }

  @Override
  public void reportPending() {
    topics.values().forEach(TopicQueues::reportPending);
    if (blocked != null) {
      context.probe().pending(blocked.record().topic(), blocked.record().dueUs());
    }
  }

  @Override
  public int partitionOf(Topic topic, int key) {
    return queuesOf(topic).partitionOf(key);
  }

  @Override
  public int promptLeader(Topic topic, int partition) {
    Sink sink = sinkOf(topic, partition);
    boolean prompt =
        sink != null && takesRecords() && queuesOf(topic).isPrompt(partition) && sink.isPrompt();
    return prompt ? requireNonNull(sink).brokerId : NONE;
  }

  @Override
  public void onSkipped(TopicPartition partition, int leader, long dueUs) {
    refusals.served(partition);
    queuesOf(partition.topic()).countPlaced();
    sink(leader).markUsed();
  }

  @Override
  public boolean followsKeys() {
    return context.fleet().keyed();
  }

  @Override
  public boolean ignoresClock() {
    return true;
  }

  @Override
  public boolean isAtRest() {
    return metadata.isIdle();
  }

  @Override
  public boolean isConnected(Predicate<TopicImage> passes) {
    for (Topic topic : context.topics()) {
      TopicImage image = metadata.image(topic);
      if (image == null || !passes.test(image) || !queuesOf(topic).isAllPrompt()) {
        return false;
      }
      for (PartitionState partition : image.partitions()) {
        if (!partition.hasLeader() || !sink(partition.leader()).isPrompt()) {
          return false;
        }
      }
    }
    return takesRecords();
  }

  @Override
  public boolean staysInUse() {
    return Idleness.isRuledOutForConnections(
        context, metadata::image, recordsPerVisit(), idleLimitUs());
  }

  @Override
  public long idleLimitUs() {
    return config.client.idleTimeoutUs;
  }

  @Override
  public void keepAlive() {
    for (Sink sink : sinks.values()) {
      if (context.topics().stream()
          .map(metadata::image)
          .anyMatch(image -> image != null && image.hasLeader(sink.brokerId))) {
        sink.markUsed();
      }
    }
  }

  @Override
  public double recordsPerRequest() {
    int leaders =
        followsKeys()
            ? context.surroundings().brokers()
            : Math.min(context.topics().size(), context.surroundings().brokers());
    return 1 + context.fleet().rate() * Micros.toSeconds(config.lingerUs) / leaders;
  }

  /** Null without idempotence, and until a broker has granted one. */
  @Nullable ProducerId id() {
    return id;
  }

  int epoch() {
    return epoch;
  }

  /** Needs no request. Each partition then numbers its batches anew. */
  void bumpEpoch(int refused) {
    epoch = Math.max(epoch, refused + 1);
  }

  boolean hasIdOrAsks() {
    if (!hasId() && !askingForId) {
      askingForId = true;
      askForId(new Retries(brokers));
    }
    return hasId();
  }

  boolean lingers() {
    return !closing && blocked == null;
  }

  /** Null if the client has never been told of a leader. */
  @Nullable Sink sinkOf(Topic topic, int partition) {
    PartitionState state = requireNonNull(metadata.image(topic)).partition(partition);
    return state.hasLeader() ? sink(state.leader()) : null;
  }

  /** The partition goes on at once, even if the hint was no news. */
  void follow(PartitionQueue queue, PartitionError.LeaderHint hint) {
    TopicPartition partition = queue.partition;
    if (metadata.follow(partition, hint)) {
      queue.resume(sink(hint.leader().id()));
    }
  }

  /** So many records have been delivered, or have failed. */
  void release(int records) {
    buffered -= records;
    if (records > 0 && blocked != null) {
      context.clock().after(0, this::unblock);
    }
    if (closing && buffered == 0) {
      context.clock().after(0, metadata::close);
    }
  }

  private void unblock() {
    Blocked waiter = blocked;
    if (waiter != null && buffered < config.bufferedRecordsMax) {
      blocked = null;
      UnassignedRecord record = waiter.record();
      send(record.topic(), record.key(), record.dueUs(), waiter.onUnblocked());
      waiter.onUnblocked().run();
    }
  }

  private void askForId(Retries retries) {
    Runnable giveUp =
        () -> {
          countFailedTry();
          askingForId = false;
          if (buffered > 0) {
            sinks.values().forEach(Sink::drainSoon);
          }
        };
    Runnable retry = () -> retries.failed(() -> askForId(retries), giveUp);
    brokers
        .next()
        .send(
            Exchange.expecting(
                InitProducerId.Answer.class,
                new InitProducerId(),
                config.client.overheadUs,
                answer -> {
                  id = answer.id();
                  if (id == null) {
                    context
                        .probe()
                        .error(Api.INIT_PRODUCER_ID, ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
                    retry.run();
                  } else {
                    sinks.values().forEach(Sink::drainSoon);
                  }
                },
                failure -> retry.run()));
  }

  private void onRefreshed(ErrorCode missingTopicError) {
    List.copyOf(topics.values()).forEach(topic -> topic.onRefreshed(missingTopicError));
  }

  private void countFailedTry() {
    List.copyOf(topics.values()).forEach(topic -> topic.onLoadError(ErrorCode.NETWORK_EXCEPTION));
  }

  private boolean hasId() {
    return id != null || !config.idempotent;
  }

  private boolean takesRecords() {
    return hasId()
        && buffered < config.bufferedRecordsMax
        && RecordBatch.HEADER_BYTES + config.recordBytes <= config.batchBytesMax;
  }

  private double recordsPerVisit() {
    return followsKeys()
        ? 1
        : Math.max(1.0, (double) TopicQueues.STICKY_BYTES / Math.max(1, config.recordBytes));
  }

  private Sink sink(int brokerId) {
    return sinks.computeIfAbsent(brokerId, key -> new Sink(this, key, false));
  }

  private TopicQueues queuesOf(Topic topic) {
    return topics.computeIfAbsent(topic, key -> new TopicQueues(this, key, null));
  }
}
