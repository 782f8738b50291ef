package metasim.core.client.perconnection;

import java.util.HashMap;
import java.util.Map;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.client.EpochCheck;
import metasim.core.event.ClientEvent;
import metasim.core.event.DisconnectReason;
import metasim.core.event.Trigger;
import metasim.core.kernel.Timer;
import metasim.core.metadata.Address;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.BrokerList;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;
import org.jspecify.annotations.Nullable;

/**
 * One lane's metadata cache and its refresh loop. When provoked, it drops its connection, waits for
 * the reconnect backoff and asks any broker on a fresh one. A successful connect resets the
 * backoff.
 */
final class Routes {
  private final ClientContext context;
  private final ConnectionConfig config;
  private final Runnable onRefreshed;
  private final Socket socket;
  private final Timer nextRefresh;
  private final MetadataRequest request;
  private final Map<Topic, TopicImage> topics = new HashMap<>();
  private BrokerList brokers = BrokerList.EMPTY;
  private long version = ClusterImage.EMPTY.version();
  private Trigger trigger = Trigger.MAX_AGE;
  private boolean asking;
  private int failures;

  Routes(ClientContext context, ConnectionConfig config, Runnable onRefreshed) {
    this.context = context;
    this.config = config;
    this.onRefreshed = onRefreshed;
    request = new MetadataRequest(context.topics(), true);
    socket = new Socket(context, config, this::connected);
    nextRefresh = context.clock().timer(this::askAnyBroker);
  }

  /** The last refresh lies {@code phase} of the max age in the past. */
  void startWarm(ClusterImage image, double phase) {
    takeIn(image, null);
    nextRefresh.setAfter((long) ((1 - phase) * config.maxAgeUs()));
  }

  void start() {
    trigger = Trigger.START;
    askAnyBroker();
  }

  void close() {
    socket.disconnect(DisconnectReason.CLOSED);
    nextRefresh.cancel();
  }

  @Nullable TopicImage topic(Topic topic) {
    return topics.get(topic);
  }

  @Nullable BrokerInfo leader(TopicPartition partition) {
    TopicImage topic = topics.get(partition.topic());
    return topic == null || partition.partition() >= topic.partitionCount()
        ? null
        : brokers.find(topic.partition(partition.partition()).leader());
  }

  /** Refreshes after the backoff, unless a refresh is on its way already. */
  void provoke(Trigger reason) {
    if (asking || trigger != Trigger.MAX_AGE) {
      return;
    }
    trigger = reason;
    long backoffUs = config.reconnectBackoff().drawUs(failures, context.jitter());
    context.emit(() -> new ClientEvent.RefreshDelayed(reason, backoffUs));
    nextRefresh.setAfter(backoffUs);
  }

  /**
   * The what-if: asks the broker at once if it knows more, and says whether a refresh is coming.
   */
  boolean followVersion(BrokerInfo broker, long brokerVersion) {
    if (brokerVersion > version && !asking) {
      trigger = Trigger.ERROR;
      ask(broker.id(), broker.address());
    }
    return asking;
  }

  private void askAnyBroker() {
    if (brokers.size() > 0) {
      BrokerInfo broker = context.jitter().pick(brokers.all());
      ask(broker.id(), broker.address());
    } else {
      ask(context.jitter().pick(context.fleet().bootstrap()), null);
    }
  }

  private void ask(int brokerId, @Nullable Address address) {
    asking = true;
    nextRefresh.cancel();
    socket.redirect(brokerId, address);
    socket.submit(
        Call.of(
            request,
            config.requestTimeoutUs(),
            MetadataResponse.class,
            this::answered,
            this::failed));
  }

  private void answered(MetadataResponse response) {
    takeIn(response.image(), response);
    finishRefresh();
    nextRefresh.setAfter(config.maxAgeUs());
    onRefreshed.run();
  }

  private void failed(DisconnectReason reason) {
    finishRefresh();
    provoke(Trigger.DISCONNECT);
    failures++;
  }

  private void connected() {
    failures = 0;
    socket.reportRefresh(request, trigger, null);
  }

  private void finishRefresh() {
    asking = false;
    trigger = Trigger.MAX_AGE;
    socket.disconnect(DisconnectReason.CLOSED);
  }

  private void takeIn(ClusterImage image, @Nullable MetadataResponse response) {
    brokers = image.brokers().size() > 0 ? image.brokers() : brokers;
    if (image.version() <= version && topics.size() == context.topics().size()) {
      // The epoch check would keep everything, and most answers in a storm end here.
      return;
    }
    version = Math.max(version, image.version());
    for (Topic topic : context.topics()) {
      TopicImage answer = image.topic(topic);
      TopicImage before = topics.get(topic);
      TopicImage after = answer == null ? null : EpochCheck.merge(before, answer);
      topics.compute(topic, (key, old) -> after);
      if (response != null) {
        socket.reportAnswer(response, topic, before, after);
      }
    }
  }
}
