package metasim.core.client.java.producer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.Producer;
import metasim.core.client.RouteSkippable;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.client.java.Metadata;
import metasim.core.client.java.NetworkClient;
import metasim.core.client.java.TopicRoute;
import metasim.core.event.ClientEvent;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.model.Model;
import metasim.core.protocol.ProducerId;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/** KafkaProducer's {@code send}, which blocks for a topic's metadata or for buffer memory. */
public final class JavaProducer
    implements Producer, Skippable, RouteSkippable, NetworkClient.Owner {

  private enum Wait {
    METADATA,
    MEMORY
  }

  private record BlockedSend(UnassignedRecord record, long deadlineUs, Runnable onUnblocked) {}

  private final ClientContext context;
  private final ProducerConfig config;
  private final Metadata metadata;
  private final NetworkClient client;
  private final RecordAccumulator accumulator;
  private final Sender sender;
  private final Partitioner partitioner;
  private @Nullable ProducerIdRequester producerId;
  private @Nullable BlockedSend blocked;

  /**
   * The topic of the last record, until the next refresh. It saves two look-ups for each record.
   */
  private @Nullable TopicQueues lastTopic;

  private Wait waitingFor = Wait.METADATA;
  private boolean senderWoken;
  private boolean closing;

  private JavaProducer(ClientContext context, ProducerConfig config) {
    this.context = context;
    this.config = config;
    metadata = new Metadata(context, config.network(), Metadata.Interest.PRODUCER);
    client = new NetworkClient(context, config.network(), metadata, this);
    accumulator = new RecordAccumulator(config);
    sender = new Sender(context, config, metadata, accumulator, client);
    partitioner = new Partitioner(config, context, metadata, sender);
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet, Model model) {
    ProducerConfig config = ProducerConfig.of(fleet, model);
    return context -> new JavaProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    metadata.startWarm(image);
    if (config.idempotent()) {
      sender.sequences.start(ProducerId.warm());
    }
    keepTopics();
    openWarmConnections();
    partitioner.startWarm();
    client.poll();
  }

  @Override
  public void start() {
    client.bootstrap();
    producerId =
        config.idempotent()
            ? new ProducerIdRequester(context, config.network(), client, sender.sequences::start)
            : null;
    client.poll();
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    boolean taken = tryAppend(topic, key, dueUs);
    if (!taken) {
      long deadlineUs = context.nowUs() + config.blockUsMax();
      blocked = new BlockedSend(new UnassignedRecord(topic, key, dueUs), deadlineUs, onUnblocked);
      context.emit(() -> new ClientEvent.SendBlocked(topic, waitingFor == Wait.MEMORY));
    }
    if (senderWoken || !taken) {
      senderWoken = false;
      client.poll();
    }
    return taken;
  }

  @Override
  public void close() {
    closing = true;
    if (blocked != null) {
      // The application may by now be blocked in another producer.
      blocked = new BlockedSend(blocked.record(), blocked.deadlineUs(), () -> {});
    }
    client.poll();
  }

  @Override
  public boolean isClosed() {
    return client.isClosed();
  }

  @Override
  public void reportPending() {
    accumulator.forEachBatch(batch -> context.probe().pending(batch.build()));
    if (blocked != null) {
      context.probe().pending(blocked.record().topic(), blocked.record().dueUs());
    }
  }

  @Override
  public void checkInvariants() {
    accumulator.checkInvariants();
    client.checkInvariants();
  }

  @Override
  public boolean canSkip(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs) {
    return maySkipRecords(isOutdated, brokerIdleLimitUs)
        && leaders().stream().allMatch(client::isConnectedTo);
  }

  @Override
  public boolean canSkipHealthyRoutes(long brokerIdleLimitUs) {
    return !isSticky()
        && accumulator.queues().isEmpty()
        && maySkipRecords(topic -> false, brokerIdleLimitUs);
  }

  @Override
  public boolean wouldFlow(Topic topic, int key, Judge judge) {
    TopicRoute route = requireNonNull(metadata.route(topic));
    TopicImage image = requireNonNull(route.image());
    int partition = Partitioner.ofKey(key, image.partitionCount());
    BrokerInfo leader = metadata.leader(route, partition);
    return leader != null && !judge.isTroubled(image, partition) && client.isConnectedTo(leader);
  }

  @Override
  public long idleLimitUs() {
    return Math.min(config.topicIdleUsMax(), config.network().maxIdleUs());
  }

  @Override
  public void keepAlive() {
    keepTopics();
    leaders().forEach(leader -> client.node(leader).touch());
  }

  @Override
  public long pass() {
    long nextUs = sender.expireBatches();
    if (blocked != null) {
      nextUs = Math.min(nextUs, continueSend(blocked));
    }
    if (producerId == null || producerId.hasId()) {
      nextUs =
          Math.min(nextUs, sender.pass(closing || (blocked != null && waitingFor == Wait.MEMORY)));
    } else {
      nextUs = Math.min(nextUs, producerId.pass());
    }
    if (closing && blocked == null && accumulator.queues().isEmpty()) {
      client.close();
    }
    return nextUs;
  }

  @Override
  public void onMetadata() {
    lastTopic = null;
    if (blocked != null && waitingFor == Wait.METADATA) {
      trackForSend(blocked.record().topic());
    }
  }

  /**
   * It has those that it used within the idle limits, or else the one that its refreshes keep open.
   */
  private void openWarmConnections() {
    List<BrokerInfo> leaders = leaders();
    long limitUs =
        Math.min(config.network().maxIdleUs(), context.surroundings().brokerIdleLimitUs());
    if (Idleness.outlastsRun(context, leaders, recordsPerVisit(), limitUs)) {
      client.openLasting(leaders);
      return;
    }
    IntToLongFunction idleTimesUs = Idleness.atStartUs(context, leaders.size(), recordsPerVisit());
    boolean connected = false;
    for (BrokerInfo leader : leaders) {
      long idleUs = idleTimesUs.applyAsLong(leader.id());
      if (idleUs < limitUs) {
        client.startWarm(client.node(leader), leader, idleUs);
        connected = true;
      }
    }
    if (!connected && !leaders.isEmpty()) {
      BrokerInfo any = context.jitter().pick(leaders);
      client.startWarm(client.node(any), any);
    }
  }

  private boolean maySkipRecords(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs) {
    if (client.isRefreshing()
        || config.isRecordTooLarge()
        || metadata.routes().size() < context.topics().size()) {
      return false;
    }
    int partitions = 0;
    for (TopicRoute route : metadata.routes()) {
      TopicImage image = route.image();
      if (image == null || isOutdated.test(image)) {
        return false;
      }
      partitions += image.partitionCount();
    }
    return Idleness.isRuledOut(
        context, partitions, recordsPerVisit(), Math.min(idleLimitUs(), brokerIdleLimitUs));
  }

  private double recordsPerVisit() {
    return isSticky() ? Math.max(1.0, (double) config.batchBytes() / config.recordBytes()) : 1;
  }

  private boolean isSticky() {
    return !context.fleet().keyed() || config.ignoresKeys();
  }

  private void keepTopics() {
    metadata.routes().forEach(route -> route.keepUntil(context.nowUs() + config.topicIdleUsMax()));
  }

  /** The brokers that it believes to lead a partition of its topics. */
  private List<BrokerInfo> leaders() {
    List<BrokerInfo> leaders = new ArrayList<>(metadata.brokers().size());
    List<TopicRoute> routes = new ArrayList<>(metadata.routes());
    for (BrokerInfo broker : metadata.brokers().all()) {
      for (int i = 0; i < routes.size(); i++) {
        TopicImage image = routes.get(i).image();
        if (image != null && image.hasLeader(broker.id())) {
          leaders.add(broker);
          break;
        }
      }
    }
    return leaders;
  }

  /** Returns when the blocked caller gives up, if it still waits. */
  private long continueSend(BlockedSend send) {
    UnassignedRecord record = send.record();
    TopicRoute route = metadata.route(record.topic());
    boolean worthTrying = waitingFor == Wait.MEMORY || (route != null && route.image() != null);
    if (!worthTrying || !tryAppend(record.topic(), record.key(), record.dueUs())) {
      if (context.nowUs() < send.deadlineUs()) {
        return send.deadlineUs();
      }
      record.fail(context, RecordFailure.BLOCK_TIMEOUT);
    }
    blocked = null;
    send.onUnblocked().run();
    return Micros.NEVER;
  }

  /** False if the caller must wait. A known partition without a leader makes nobody wait. */
  private boolean tryAppend(Topic topic, int key, long dueUs) {
    TopicQueues queues = trackForSend(topic);
    TopicImage image = queues.route.image();
    if (image == null) {
      waitingFor = Wait.METADATA;
      return false;
    }
    if (config.isRecordTooLarge()) {
      new UnassignedRecord(topic, key, dueUs).fail(context, RecordFailure.TOO_LARGE);
      return true;
    }
    int partition = partitioner.partition(queues, image.partitionCount(), key);
    RecordAccumulator.Appended appended =
        accumulator.append(queues, partition, dueUs, context.nowUs());
    if (appended == RecordAccumulator.Appended.NO_MEMORY) {
      waitingFor = Wait.MEMORY;
      return false;
    }
    if (appended == RecordAccumulator.Appended.WAKING_SENDER) {
      senderWoken = true;
      sender.noteAppend(requireNonNull(queues.queue(partition)));
    }
    return true;
  }

  private TopicQueues trackForSend(Topic topic) {
    if (lastTopic == null || lastTopic.route.topic() != topic) {
      lastTopic = accumulator.topic(metadata.track(topic));
    }
    TopicRoute route = lastTopic.route;
    route.keepUntil(context.nowUs() + config.topicIdleUsMax());
    if (route.image() == null) {
      metadata.requestUpdateFor(route);
    }
    return lastTopic;
  }
}
