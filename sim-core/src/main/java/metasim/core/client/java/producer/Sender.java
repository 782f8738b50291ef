package metasim.core.client.java.producer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.ClientContext;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.java.Metadata;
import metasim.core.client.java.NetworkClient;
import metasim.core.client.java.NodeChannel;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientProbe;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.event.WaitScope;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.model.WaitReason;

/**
 * The producer's I/O thread: it finds the leaders that have something ready, and drains their
 * batches.
 */
final class Sender {
  /** When a broker last had a batch ready, and when it could last take one. */
  private record Drains(long readyUs, long drainedUs) {}

  final ClientContext context;
  final ProducerConfig config;
  final Metadata metadata;
  final RecordAccumulator accumulator;
  final PartitionErrorLog refusals;
  final Sequences sequences = new Sequences();

  private final NetworkClient client;
  private final List<NodeChannel> readyNodes = new ArrayList<>(2);

  /**
   * The leaders of partitions whose next batch has to wait for older ones. Kafka's drain stops at
   * such a partition and begins there next time, so nothing leaves for any of that broker's
   * partitions.
   */
  private final List<NodeChannel> stoppedNodes = new ArrayList<>(0);

  private List<NodeChannel> reportedStops = List.of();

  /** By broker id; kept only under {@code partitioner.availability.timeout.ms}. */
  private final Map<Integer, Drains> drains = new HashMap<>();

  /**
   * Whether a batch waits for more than its linger. If none does, most passes have nothing to find.
   */
  private boolean obstructed;

  private long nextLookUs = Micros.NEVER;
  private long nextExpiryUs = Micros.NEVER;

  Sender(
      ClientContext context,
      ProducerConfig config,
      Metadata metadata,
      RecordAccumulator accumulator,
      NetworkClient client) {
    this.context = context;
    this.config = config;
    this.metadata = metadata;
    this.accumulator = accumulator;
    this.client = client;
    refusals = new PartitionErrorLog(context.probe());
  }

  /**
   * Sends until nothing more can leave, and returns when to look again.
   *
   * @param hurried whether a caller waits for memory or for the producer to close, so nothing
   *     lingers
   */
  long pass(boolean hurried) {
    boolean again = hurried || obstructed || context.nowUs() >= nextLookUs;
    while (again) {
      findReadyNodes(hurried);
      again = false;
      for (int i = 0; i < readyNodes.size(); i++) {
        again |= sendTo(readyNodes.get(i));
      }
      List<PartitionQueue> queues = accumulator.queues();
      for (int i = 0; i < queues.size(); i++) {
        nextLookUs = Math.min(nextLookUs, queues.get(i).readyUs);
      }
    }
    return nextLookUs;
  }

  /** A record has begun or filled the queue's last batch. */
  void noteAppend(PartitionQueue queue) {
    ProducerBatch batch = requireNonNull(queue.last);
    boolean lingers =
        queue.waiting == 1
            && batch.hasRoom(config)
            && metadata.leader(queue.topic.route, queue.partition.partition()) != null;
    nextLookUs =
        Math.min(nextLookUs, lingers ? batch.createdUs + config.lingerUs() : context.nowUs());
    noteBatch(batch.createdUs);
  }

  void retry(ProducerBatch batch) {
    context.emit(() -> new ClientEvent.Retrying(batch.partition(), batch.size(), batch.attempts));
    batch.inFlight = false;
    batch.waitingSinceUs = context.nowUs();
    batch.queue.waiting++;
    obstructed = true;
  }

  /**
   * Fails the batches that are past {@code delivery.timeout.ms}, and returns when the next may be.
   */
  long expireBatches() {
    long nowUs = context.nowUs();
    if (nowUs >= nextExpiryUs) {
      List<ProducerBatch> batches = new ArrayList<>();
      accumulator.forEachBatch(batches::add);
      nextExpiryUs = Micros.NEVER;
      for (ProducerBatch batch : batches) {
        if (nowUs - batch.createdUs >= config.deliveryTimeoutUs()) {
          sequences.onExpired(batch);
          fail(batch, RecordFailure.DELIVERY_TIMEOUT);
        } else {
          noteBatch(batch.createdUs);
        }
      }
    }
    nextExpiryUs = accumulator.queues().isEmpty() ? Micros.NEVER : nextExpiryUs;
    return nextExpiryUs;
  }

  private void noteBatch(long createdUs) {
    nextExpiryUs = Math.min(nextExpiryUs, createdUs + config.deliveryTimeoutUs());
  }

  void fail(ProducerBatch batch, RecordFailure reason) {
    context.probe().failed(batch.build(), reason);
    accumulator.finish(batch);
  }

  boolean hasBeenUnavailable(BrokerInfo broker) {
    Drains last = drains.get(broker.id());
    return last != null && last.readyUs() - last.drainedUs() > config.availabilityTimeoutUs();
  }

  private void findReadyNodes(boolean hurried) {
    readyNodes.clear();
    stoppedNodes.clear();
    obstructed = false;
    nextLookUs = Micros.NEVER;
    List<PartitionQueue> queues = accumulator.queues();
    for (int i = 0; i < queues.size(); i++) {
      PartitionQueue queue = queues.get(i);
      queue.destination = null;
      queue.readyUs = Micros.NEVER;
      if (queue.waiting > 0) {
        examine(queue, hurried);
      }
    }
    if (stoppedNodes.isEmpty() ? !reportedStops.isEmpty() : !stoppedNodes.equals(reportedStops)) {
      reportStops();
    }
  }

  private void reportStops() {
    ClientProbe probe = context.probe();
    for (NodeChannel node : reportedStops) {
      probe.released(WaitScope.BROKER, node.brokerId());
    }
    for (NodeChannel node : stoppedNodes) {
      probe.heldUp(WaitScope.BROKER, context.nowUs(), WaitReason.OLDER_BATCH, node.brokerId());
    }
    reportedStops = List.copyOf(stoppedNodes);
  }

  private void examine(PartitionQueue queue, boolean hurried) {
    BrokerInfo leader = metadata.leader(queue.topic.route, queue.partition.partition());
    if (leader == null) {
      queue.topic.route = metadata.track(queue.partition.topic());
      queue.topic.route.keepUntil(context.nowUs() + config.topicIdleUsMax());
      metadata.requestUpdate(Trigger.MISSING);
      obstructed = true;
      return;
    }
    ProducerBatch head = queue.head();
    if (head != queue.first && config.network().maxInFlight() == 1) {
      obstructed = true;
      return;
    }
    boolean lingers = head.attempts == 0 && !hurried && queue.waiting == 1 && head.hasRoom(config);
    long readyUs = head.waitingSinceUs + (lingers ? config.lingerUs() : backoffUs(head));
    NodeChannel node = client.node(leader);
    // A batch that only lingers leaves with any other for its leader; one that backs off does not.
    queue.destination = lingers || readyUs <= context.nowUs() ? node : null;
    if (queue.destination != null && sequences.holdsBack(head)) {
      stoppedNodes.add(node);
      obstructed = true;
    }
    if (readyUs > context.nowUs()) {
      queue.readyUs = readyUs;
      obstructed |= !lingers;
    } else if (!readyNodes.contains(node)) {
      readyNodes.add(node);
    }
  }

  private long backoffUs(ProducerBatch batch) {
    if (batch.attempts == 0
        || (config.retriesAtOnceOnNewLeader()
            && batch.queue.leaderEpoch() > batch.sentAtLeaderEpoch)) {
      return 0;
    }
    return config.network().retryBackoff().drawUs(batch.attempts - 1, context.jitter());
  }

  /**
   * Returns whether more may be ready behind what it sent. Batches for a leader that cannot be
   * reached just wait: no attempt is counted, no error raised.
   */
  private boolean sendTo(NodeChannel node) {
    boolean ready = client.ready(node);
    if (config.availabilityTimeoutUs() > 0) {
      long nowUs = context.nowUs();
      drains.compute(
          node.brokerId(),
          (id, last) -> new Drains(nowUs, ready || last == null ? nowUs : last.drainedUs()));
    }
    if (!ready) {
      obstructed = true;
      nextLookUs = Math.min(nextLookUs, node.nextLookUs());
      return false;
    }
    if (stoppedNodes.contains(node)) {
      // The real sender polls without a pause while a node is ready, so it notices timeouts at
      // once.
      nextLookUs = Math.min(nextLookUs, client.nextDeadlineUs());
      return false;
    }
    List<ProducerBatch> batches = new ArrayList<>(2);
    boolean more = drain(node, batches);
    client.send(node, new ProduceCall(this, node, batches));
    return more;
  }

  /** Takes one batch of each partition that the node leads, and returns whether any is left. */
  private boolean drain(NodeChannel node, List<ProducerBatch> batches) {
    List<PartitionQueue> queues = accumulator.queues();
    long bytes = 0;
    boolean more = false;
    for (int i = 0; i < queues.size(); i++) {
      PartitionQueue queue = queues.get(i);
      if (queue.destination != node) {
        continue;
      }
      ProducerBatch batch = queue.head();
      if (batches.isEmpty() || bytes + batch.bytes() <= config.requestBytesMax()) {
        bytes += batch.bytes();
        sequences.onDrained(batch);
        batch.inFlight = true;
        batch.attempts++;
        batch.sentAtLeaderEpoch = queue.leaderEpoch();
        queue.waiting--;
        queue.readyUs = Micros.NEVER;
        batches.add(batch);
      }
      more |= queue.waiting > 0;
    }
    return more;
  }
}
