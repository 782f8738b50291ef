package metasim.core.client.librdkafka;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.BatchBuilder;
import metasim.core.protocol.ClientFailure;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/**
 * librdkafka's producer. It never blocks: a record waits in its queue for a topic, a leader or a
 * connection, and fails if the queue is full.
 */
public final class LibrdkafkaProducer implements Producer, Skippable, Handle.Owner {

  final ProducerConfig config;
  final Handle handle;
  final PartitionErrorLog refusals;

  /** Null without {@code enable.idempotence}. */
  final @Nullable Idempotence idempotence;

  private final Partitioner partitioner;
  private final Map<TopicPartition, PartitionQueue> queues = new LinkedHashMap<>(2);
  private List<UnassignedRecord> unassigned = new ArrayList<>(0);
  private long heldRecords;

  private boolean flushing;

  private LibrdkafkaProducer(ClientContext context, ProducerConfig config) {
    this.config = config;
    handle = new Handle(context, config.handle, this);
    refusals = new PartitionErrorLog(context.probe());
    partitioner = new Partitioner(handle, config.stickyUs);
    idempotence = config.idempotent ? new Idempotence(handle, this::serveAllSoon) : null;
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet) {
    ProducerConfig config = new ProducerConfig(fleet);
    return context -> new LibrdkafkaProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    if (idempotence != null) {
      idempotence.startWarm();
    }
    handle.startWarm(image);
    handle.context.topics().forEach(handle.metadata::open);
    List<BrokerLink> leaders = leaders();
    long limitUs = Math.min(idleLimitUs(), handle.context.surroundings().brokerIdleLimitUs());
    IntToLongFunction idleTimesUs = Idleness.atStartUs(handle.context, leaders.size(), 1);
    for (BrokerLink leader : leaders) {
      long idleUs = idleTimesUs.applyAsLong(leader.brokerId());
      if (idleUs < limitUs) {
        leader.openWarmIdleFor(idleUs);
      }
    }
    handle.brokers.openAnyWarm();
  }

  @Override
  public void start() {
    handle.start();
    handle.context.topics().forEach(handle.metadata::open);
    if (idempotence != null) {
      idempotence.acquireId();
    }
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    if (heldRecords++ >= config.heldRecordsMax) {
      handle.probe().error(ClientFailure.QUEUE_FULL);
      fail(new UnassignedRecord(topic, key, dueUs), RecordFailure.QUEUE_FULL);
    } else {
      assign(topic, key, dueUs);
    }
    return true;
  }

  @Override
  public void close() {
    flushing = true;
    serveAllSoon();
    release(0);
  }

  @Override
  public boolean isClosed() {
    return handle.isClosed();
  }

  @Override
  public void reportPending() {
    unassigned.forEach(record -> handle.probe().pending(record.topic(), record.dueUs()));
    queues.values().forEach(PartitionQueue::reportQueued);
    for (BrokerLink link : handle.brokers.inUse()) {
      for (Call call : link.openCalls()) {
        if (call instanceof PartitionQueue.Produce produce) {
          produce.reportPending();
        }
      }
    }
  }

  @Override
  public void checkInvariants() {
    long found = unassigned.size();
    for (PartitionQueue queue : queues.values()) {
      found += queue.records();
    }
    if (found != heldRecords) {
      throw new IllegalStateException(heldRecords + " records are held, but " + found + " found");
    }
  }

  @Override
  public int partitionOf(Topic topic, int key) {
    KnownTopic known = handle.metadata.known(topic);
    return known.state() == KnownTopic.State.EXISTS ? partitioner.partition(known, key) : NONE;
  }

  @Override
  public int promptLeader(Topic topic, int partition) {
    BrokerLink leader = handle.brokers.find(handle.metadata.known(topic).leaderOf(partition));
    if (leader == null
        || !leader.isFlowing()
        || heldRecords >= config.heldRecordsMax
        || (idempotence != null && !idempotence.isReady())) {
      return NONE;
    }
    PartitionQueue queue = heldRecords == 0 ? null : queues.get(topic.partition(partition));
    return queue == null || queue.isPrompt(leader) ? leader.brokerId() : NONE;
  }

  @Override
  public boolean holdsBack(Topic topic, int partition) {
    BrokerLink leader = handle.brokers.find(handle.metadata.known(topic).leaderOf(partition));
    return leader == null || !leader.hasRoom();
  }

  @Override
  public void onSkipped(TopicPartition partition, int leader, long dueUs) {
    refusals.served(partition);
    requireNonNull(handle.brokers.find(leader)).noteSkipped();
  }

  @Override
  public boolean followsKeys() {
    return handle.context.fleet().keyed();
  }

  /** Its timers do all the asking. A cache that expires between refreshes would hold records up. */
  @Override
  public boolean isAtRest() {
    return config.handle.cacheLifetimeUs > config.handle.refreshIntervalUs;
  }

  @Override
  public boolean isConnected(Predicate<TopicImage> passes) {
    for (Topic topic : handle.context.topics()) {
      KnownTopic known = handle.metadata.known(topic);
      if (!known.isInOrder() || !passes.test(requireNonNull(known.image()))) {
        return false;
      }
    }
    return leaders().stream().allMatch(BrokerLink::isFlowing);
  }

  @Override
  public boolean staysInUse() {
    double recordsPerVisit = followsKeys() ? 1 : 1 + recordsIn(config.stickyUs);
    return Idleness.isRuledOut(
        handle.context,
        topic -> handle.metadata.known(topic).image(),
        recordsPerVisit,
        idleLimitUs());
  }

  @Override
  public double recordsPerRequest() {
    int targets = followsKeys() ? partitionCount() : handle.context.topics().size();
    return Math.min(
        1 + recordsIn(config.lingerUs) / Math.max(1, targets), config.requestRecordsMax);
  }

  @Override
  public long idleLimitUs() {
    return config.handle.idleUsMax;
  }

  @Override
  public void keepAlive() {
    leaders().forEach(BrokerLink::noteSkipped);
  }

  @Override
  public void onMetadataChanged() {
    for (PartitionQueue queue : queues.values()) {
      TopicPartition partition = queue.partition();
      if (partition.partition() < handle.metadata.known(partition.topic()).partitionCount()) {
        queue.serveSoon();
      } else {
        queue.failQueued(RecordFailure.UNKNOWN_TOPIC);
      }
    }
    if (!unassigned.isEmpty()) {
      List<UnassignedRecord> waiting = unassigned;
      unassigned = new ArrayList<>(0);
      waiting.forEach(record -> assign(record.topic(), record.key(), record.dueUs()));
    }
  }

  @Override
  public void onScan() {
    queues.values().forEach(PartitionQueue::expire);
    int expired = 0;
    for (UnassignedRecord record : unassigned) {
      if (record.dueUs() + config.messageTimeoutUs > handle.nowUs()) {
        break;
      }
      fail(record, RecordFailure.DELIVERY_TIMEOUT);
      expired++;
    }
    unassigned.subList(0, expired).clear();
  }

  /**
   * After a fatal error librdkafka takes no more records. The application is taken to replace the
   * producer at once, so only what was queued fails.
   */
  void onFatalError() {
    queues.values().forEach(queue -> queue.failQueued(RecordFailure.BAD_SEQUENCE));
  }

  boolean isFlushing() {
    return flushing;
  }

  void deliver(BatchBuilder batch) {
    handle.probe().delivered(batch.build());
    release(batch.size());
  }

  void fail(BatchBuilder batch, RecordFailure reason) {
    handle.probe().failed(batch.build(), reason);
    if (idempotence != null) {
      idempotence.drainAndBumpEpoch();
    }
    release(batch.size());
  }

  void forget(PartitionQueue queue) {
    queues.remove(queue.partition(), queue);
  }

  private double recordsIn(long timeUs) {
    return handle.context.fleet().rate() * Micros.toSeconds(timeUs);
  }

  private int partitionCount() {
    return handle.context.topics().stream()
        .mapToInt(topic -> handle.metadata.known(topic).partitionCount())
        .sum();
  }

  private void serveAllSoon() {
    queues.values().forEach(PartitionQueue::serveSoon);
  }

  private List<BrokerLink> leaders() {
    List<BrokerLink> leaders = new ArrayList<>();
    for (BrokerInfo broker : handle.brokers.listed().all()) {
      for (Topic topic : handle.context.topics()) {
        TopicImage image = handle.metadata.known(topic).image();
        if (image != null && image.hasLeader(broker.id())) {
          leaders.add(handle.brokers.link(broker));
          break;
        }
      }
    }
    return leaders;
  }

  private void assign(Topic topic, int key, long dueUs) {
    KnownTopic known = handle.metadata.known(topic);
    switch (known.state()) {
      case UNKNOWN -> unassigned.add(new UnassignedRecord(topic, key, dueUs));
      case ABSENT -> fail(new UnassignedRecord(topic, key, dueUs), RecordFailure.UNKNOWN_TOPIC);
      case EXISTS ->
          queues
              .computeIfAbsent(
                  topic.partition(partitioner.partition(known, key)),
                  partition -> new PartitionQueue(this, partition))
              .add(dueUs);
    }
  }

  private void fail(UnassignedRecord record, RecordFailure reason) {
    record.fail(handle.context, reason);
    release(1);
  }

  private void release(int records) {
    heldRecords -= records;
    if (flushing && heldRecords == 0) {
      handle.context.clock().after(0, handle::close);
    }
  }
}
