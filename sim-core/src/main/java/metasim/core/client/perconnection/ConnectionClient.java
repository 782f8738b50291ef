package metasim.core.client.perconnection;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.kernel.Timer;
import metasim.core.metadata.Address;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchRequest;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import metasim.core.settings.Role;
import org.jspecify.annotations.Nullable;

/**
 * One "connection" of a per-connection client: a small client with a cache of its own. What it
 * cannot route, it holds, and tries again after each refresh until the leader that it knows accepts
 * it.
 */
final class ConnectionClient {

  /** One partition's records, of which only the oldest is sent at a time. */
  private static final class Held {
    final TopicPartition partition;
    final Deque<RecordBatch> records = new ArrayDeque<>(2);
    RecordBatch sent;
    @Nullable BrokerInfo leader;
    boolean inFlight;

    Held(RecordBatch first) {
      partition = first.partition();
      sent = first;
      records.add(first);
    }
  }

  private final ClientContext context;
  private final ConnectionConfig config;
  private final Routes routes;
  private final PartitionErrorLog refusals;
  private final Timer retry;
  private final Timer expiry;
  private final Map<Address, Socket> sockets = new LinkedHashMap<>();
  private final List<Held> held = new ArrayList<>();

  /** Records for topics whose partitions the lane does not know. */
  private List<UnassignedRecord> unplaced = new ArrayList<>();

  private boolean closing;

  ConnectionClient(ClientContext context, ConnectionConfig config) {
    this.context = context;
    this.config = config;
    routes = new Routes(context, config, this::sendHeld);
    refusals = new PartitionErrorLog(context.probe());
    retry = context.clock().timer(this::sendHeld);
    expiry = context.clock().timer(this::expire);
  }

  void startWarm(ClusterImage image, double phase) {
    routes.startWarm(image, phase);
    image.brokers().all().forEach(broker -> socketTo(broker).openWarm());
  }

  void start() {
    routes.start();
  }

  void close() {
    closing = true;
    closeIfDone();
  }

  boolean isClosed() {
    return closing && held.isEmpty() && unplaced.isEmpty();
  }

  void add(Topic topic, int key, long dueUs) {
    expiry.setNoLaterThan(Math.max(context.nowUs(), dueUs + config.deliveryTimeoutUs()));
    TopicImage image = routes.topic(topic);
    if (image == null) {
      unplaced.add(new UnassignedRecord(topic, key, dueUs));
      routes.provoke(Trigger.MISSING);
      return;
    }
    TopicPartition partition = topic.partition(key % image.partitionCount());
    RecordBatch record = new RecordBatch(partition, dueUs, context.fleet().recordBytes());
    for (Held queue : held) {
      if (queue.partition.equals(partition)) {
        queue.records.add(record);
        return;
      }
    }
    Held queue = new Held(record);
    held.add(queue);
    send(List.of(queue));
  }

  void reportPending() {
    held.forEach(queue -> queue.records.forEach(context.probe()::pending));
    unplaced.forEach(record -> context.probe().pending(record.topic(), record.dueUs()));
  }

  private void sendHeld() {
    send(held);
    if (unplaced.isEmpty()) {
      return;
    }
    List<UnassignedRecord> waiting = unplaced;
    unplaced = new ArrayList<>();
    waiting.forEach(record -> add(record.topic(), record.key(), record.dueUs()));
  }

  /** One request for each leader. */
  private void send(List<Held> queues) {
    for (Held queue : queues) {
      queue.leader = queue.inFlight ? null : routes.leader(queue.partition);
      if (queue.leader == null && !queue.inFlight) {
        routes.provoke(Trigger.MISSING);
      }
    }
    for (Held queue : queues) {
      BrokerInfo leader = queue.leader;
      if (leader != null && !queue.inFlight) {
        socketTo(leader).submit(new Attempt(takeFor(leader, queues), leader));
      }
    }
  }

  private static List<Held> takeFor(BrokerInfo leader, List<Held> queues) {
    List<Held> taken = new ArrayList<>(4);
    for (Held queue : queues) {
      if (queue.leader == leader) {
        queue.inFlight = true;
        queue.sent = queue.records.element();
        taken.add(queue);
      }
    }
    return taken;
  }

  private Socket socketTo(BrokerInfo broker) {
    Socket socket = sockets.get(broker.address());
    if (socket == null) {
      socket = new Socket(context, config, () -> {});
      socket.redirect(broker.id(), broker.address());
      sockets.put(broker.address(), socket);
    }
    return socket;
  }

  private void expire() {
    long oldestUs = context.nowUs() - config.deliveryTimeoutUs();

    for (Held queue : held) {
      while (!queue.records.isEmpty() && queue.records.element().dueUs(0) <= oldestUs) {
        context.probe().failed(queue.records.remove(), RecordFailure.DELIVERY_TIMEOUT);
      }
    }
    held.removeIf(queue -> queue.records.isEmpty());
    unplaced.stream()
        .filter(record -> record.dueUs() <= oldestUs)
        .forEach(record -> record.fail(context, RecordFailure.DELIVERY_TIMEOUT));
    unplaced.removeIf(record -> record.dueUs() <= oldestUs);

    held.forEach(
        queue ->
            expiry.setNoLaterThan(queue.records.element().dueUs(0) + config.deliveryTimeoutUs()));
    unplaced.forEach(record -> expiry.setNoLaterThan(record.dueUs() + config.deliveryTimeoutUs()));
    closeIfDone();
  }

  private void closeIfDone() {
    if (isClosed()) {
      sockets.values().forEach(socket -> socket.disconnect(DisconnectReason.CLOSED));
      routes.close();
    }
  }

  private Request requestFor(List<Held> queues) {
    if (config.role() == Role.PRODUCER) {
      List<RecordBatch> batches = new ArrayList<>(queues.size());
      for (Held queue : queues) {
        batches.add(queue.sent);
      }
      return new ProduceRequest(config.acks(), config.requestTimeoutUs(), batches);
    }
    List<FetchRequest.Position> positions = new ArrayList<>(queues.size());
    for (Held queue : queues) {
      positions.add(
          new FetchRequest.Position(queue.partition, PartitionState.NO_EPOCH, FetchRequest.LATEST));
    }
    return new FetchRequest(positions, 0, 0);
  }

  /**
   * One try to write the oldest record of some partitions or, for a consumer, to fetch from them.
   */
  private final class Attempt extends Call {
    private final List<Held> queues;
    private final BrokerInfo leader;

    Attempt(List<Held> queues, BrokerInfo leader) {
      super(requestFor(queues), config.requestTimeoutUs());
      this.queues = queues;
      this.leader = leader;
    }

    @Override
    protected void onWritten() {
      context.clock().after(0, () -> onResponse(ProduceResponse.SUCCESS));
    }

    @Override
    protected void onResponse(Response response) {
      List<PartitionError> refused =
          response instanceof FetchResponse fetch
              ? fetch.refusals()
              : ((ProduceResponse) response).refusals();
      boolean refreshing =
          config.followsMetadataVersion()
              && routes.followVersion(leader, socketTo(leader).brokerVersion());
      for (Held queue : queues) {
        queue.inFlight = false;
        PartitionError refusal = PartitionError.find(refused, queue.partition);
        if (refusal == null) {
          accepted(queue);
        } else {
          refused(refusal, refreshing);
        }
      }
    }

    @Override
    protected void onFailure(DisconnectReason loss) {
      queues.forEach(queue -> queue.inFlight = false);
      if (loss != DisconnectReason.CLOSED) {
        context.probe().error(request().api(), ErrorCode.NETWORK_EXCEPTION);

        routes.provoke(Trigger.DISCONNECT);
      }
    }

    private void refused(PartitionError refusal, boolean refreshing) {
      refusals.failed(socketTo(leader), request().api(), refusal.partition(), refusal.error());
      if (refusal.error().isInvalidMetadata() && !config.followsMetadataVersion()) {
        routes.provoke(Trigger.ERROR);
      } else if (!refreshing) {
        retry.setNoLaterThan(context.nowUs() + Math.max(1, config.retryBackoffUs()));
      }
    }

    private void accepted(Held queue) {
      refusals.served(queue.partition);
      // It may have expired while it was in flight.
      if (queue.records.remove(queue.sent)) {
        context.probe().delivered(queue.sent);
      }
      if (queue.records.isEmpty()) {
        held.remove(queue);
        closeIfDone();
      } else {
        send(List.of(queue));
      }
    }
  }
}
