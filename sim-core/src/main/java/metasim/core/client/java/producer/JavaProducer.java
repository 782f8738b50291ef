package metasim.core.client.java.producer;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Producer;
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
import metasim.core.metadata.TopicPartition;
import metasim.core.model.Model;
import metasim.core.protocol.ProducerId;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/** KafkaProducer's {@code send}, which blocks for a topic's metadata or for buffer memory. */
public final class JavaProducer implements Producer, Skippable, NetworkClient.Owner {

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
  private final @Nullable TransactionManager transactions;
  private @Nullable ProducerIdRequester producerId;
  private @Nullable BlockedSend blocked;

  /** The topic of the last record, which fast-forward asks about several times. */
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
    transactions = sender.transactions;
    partitioner = new Partitioner(config, context, metadata, sender);
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet, Model model) {
    ProducerConfig config = ProducerConfig.of(fleet, model);
    if (fleet.transactions() == null) {
      return context -> new JavaProducer(context, config);
    }
    Map<Integer, TransactionManager> latest = new HashMap<>();
    return context -> {
      JavaProducer producer = new JavaProducer(context, config);
      TransactionManager own = requireNonNull(producer.transactions);
      own.follow(latest.put(context.index(), own));
      return producer;
    };
  }

  @Override
  public void startWarm(ClusterImage image) {
    metadata.startWarm(image);
    if (config.idempotent()) {
      sender.sequences.start(ProducerId.warm());
    }
    use().startWarm();
    if (transactions != null) {
      transactions.startWarm(image);
    }
    partitioner.startWarm();
    client.poll();
  }

  @Override
  public void start() {
    client.bootstrap();
    producerId =
        config.idempotent() && transactions == null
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
  public boolean holdsCaller(Runnable onReturn) {
    return transactions != null && transactions.holdsCaller(onReturn);
  }

  @Override
  public boolean isBroken() {
    return transactions != null && transactions.isFenced();
  }

  @Override
  public void close() {
    closing = true;
    if (transactions != null) {
      transactions.forgetCaller();
    }
    if (blocked != null) {
      // The application may by now be blocked in another producer.
      blocked = new BlockedSend(blocked.record(), blocked.deadlineUs(), () -> {});
    }
    client.poll();
  }

  @Override
  public void onKilled() {
    if (transactions != null) {
      transactions.abandon();
    }
  }

  @Override
  public boolean isClosed() {
    return client.isClosed();
  }

  @Override
  public void reportPending() {
    if (transactions != null) {
      transactions.report();
    }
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
  public int partitionOf(Topic topic, int key) {
    TopicQueues queues = trackForSend(topic);
    TopicImage image = queues.route.image();
    return image == null ? NONE : partitioner.partition(queues, image.partitionCount(), key);
  }

  @Override
  public int promptLeader(Topic topic, int partition) {
    TopicQueues queues = trackForSend(topic);
    BrokerInfo leader = metadata.leader(queues.route, partition);
    if (leader == null || !client.flowsTo(leader)) {
      return NONE;
    }
    PartitionQueue queue = queues.queue(partition);
    boolean prompt =
        (queue == null || queue.isPrompt())
            && !sender.isStopped(leader)
            && accumulator.hasMemory()
            && (producerId == null || producerId.hasId())
            && !config.isRecordTooLarge();
    return prompt ? leader.id() : NONE;
  }

  @Override
  public boolean holdsBack(Topic topic, int partition) {
    BrokerInfo leader = metadata.leader(trackForSend(topic).route, partition);
    return leader == null || !client.node(leader).isSendable();
  }

  @Override
  public int promptCoordinator() {
    BrokerInfo coordinator = transactions == null ? null : transactions.promptCoordinator();
    return coordinator != null && client.flowsTo(coordinator) ? coordinator.id() : NONE;
  }

  @Override
  public void onSkipped(TopicPartition partition, int leader, long dueUs) {
    boolean newBatch = partitioner.noteSkipped(trackForSend(partition.topic()), dueUs);
    sender.refusals.served(partition);
    keepCoordinator();
    boolean newRequest =
        client.noteSkipped(requireNonNull(metadata.brokers().find(leader)), config.lingerUs());
    // A new batch wakes the sender, and so do the end of its linger and its answer. Each time it
    // notices timeouts, and draws its backoffs afresh.
    int polls = (newBatch ? 1 : 0) + (newRequest ? (config.lingerUs() > 0 ? 2 : 1) : 0);
    for (; polls > 0 && (client.wouldGainByPoll() || sender.isBackingOff()); polls--) {
      client.poll();
    }
    if (newBatch && (accumulator.holdsAny() || client.isRefreshing())) {
      client.restartQuietPoll();
    }
    if (dueUs >= client.nextDeadlineUs()) {
      client.pollBy(dueUs);
    }
  }

  @Override
  public boolean followsKeys() {
    return !config.isSticky(context.fleet());
  }

  @Override
  public boolean ignoresClock() {
    return !config.isSticky(context.fleet()) || config.sticksByBytes();
  }

  @Override
  public boolean isAtRest() {
    return !client.isRefreshing();
  }

  @Override
  public boolean isConnected(Predicate<TopicImage> passes) {
    return use().isConnected(passes);
  }

  @Override
  public boolean staysInUse() {
    return use().staysInUse();
  }

  @Override
  public double recordsPerRequest() {
    return use().recordsPerRequest();
  }

  @Override
  public long idleLimitUs() {
    return use().idleLimitUs();
  }

  @Override
  public void keepAlive() {
    use().keepAlive();
    keepCoordinator();
  }

  @Override
  public long pass() {
    if (transactions != null) {
      return passInTransactions(transactions);
    }
    long nextUs = sender.expireBatches();
    if (blocked != null) {
      nextUs = Math.min(nextUs, continueSend(blocked));
    }
    if (producerId == null || producerId.hasId()) {
      nextUs = Math.min(nextUs, sender.pass(isHurried()));
    } else {
      nextUs = Math.min(nextUs, producerId.pass());
    }
    if (closing && blocked == null && accumulator.queues().isEmpty()) {
      client.close();
    }
    return nextUs;
  }

  private boolean isHurried() {
    return closing || (blocked != null && waitingFor == Wait.MEMORY);
  }

  /** While a request for the coordinator is pending, no batch leaves and none expires. */
  private long passInTransactions(TransactionManager manager) {
    long nextUs = manager.holdsSender() ? Micros.NEVER : sender.expireBatches();
    nextUs = blocked == null ? nextUs : Math.min(nextUs, continueSend(blocked));
    nextUs = Math.min(nextUs, manager.pass(blocked != null, closing));
    if (!manager.holdsSender()) {
      nextUs = Math.min(nextUs, sender.pass(isHurried() || manager.isFlushing()));
    }
    if (closing && blocked == null && manager.isEmpty()) {
      client.close();
      manager.onClosed();
    }
    return nextUs;
  }

  @Override
  public void onNodeChanged(int brokerId) {
    sender.reconsider(brokerId);
  }

  /** A {@code send} that waits for metadata gets the exception. Batches wait for a reconnect. */
  @Override
  public void onAuthenticationFailed() {
    BlockedSend send = blocked;
    if (send != null && waitingFor == Wait.METADATA) {
      blocked = null;
      sender.fail(send.record(), RecordFailure.AUTHENTICATION_FAILED);
      send.onUnblocked().run();
    }
  }

  @Override
  public void onMetadata() {
    if (blocked != null && waitingFor == Wait.METADATA) {
      trackForSend(blocked.record().topic());
    }
  }

  /** Made when it is needed, as a large run has a million producers. */
  private ConnectionUse use() {
    return new ConnectionUse(context, config, metadata, client);
  }

  private void keepCoordinator() {
    BrokerInfo coordinator = transactions == null ? null : transactions.promptCoordinator();
    if (coordinator != null) {
      client.node(coordinator).touch();
    }
  }

  /** Returns when the blocked caller gives up, if it still waits. */
  private long continueSend(BlockedSend send) {
    UnassignedRecord record = send.record();
    TopicRoute route = metadata.route(record.topic());
    boolean worthTrying = waitingFor == Wait.MEMORY || (route != null && route.image() != null);
    if (transactions != null && !transactions.isSending()) {
      sender.fail(record, RecordFailure.TRANSACTION_ABORTED);
    } else if (!worthTrying || !tryAppend(record.topic(), record.key(), record.dueUs())) {
      if (context.nowUs() < send.deadlineUs()) {
        return send.deadlineUs();
      }
      sender.fail(record, RecordFailure.BLOCK_TIMEOUT);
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
      sender.fail(new UnassignedRecord(topic, key, dueUs), RecordFailure.TOO_LARGE);
      senderWoken = transactions != null;
      return true;
    }
    int partition = partitioner.partition(queues, image.partitionCount(), key);
    partitioner.noteAppend(queues);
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
      lastTopic = accumulator.find(topic);
    }
    // A route that the client has dropped has no image.
    if (lastTopic == null || lastTopic.route.image() == null) {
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
