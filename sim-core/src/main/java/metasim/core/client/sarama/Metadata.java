package metasim.core.client.sarama;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientEvent;
import metasim.core.event.Reason;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;
import org.jspecify.annotations.Nullable;

/** The cache of {@code sarama.Client}. Every answer replaces what it held, however old. */
final class Metadata {

  private final ClientContext context;
  private final SaramaConfig config;
  private final Brokers brokers;
  private final Map<Topic, TopicImage> cache = new HashMap<>(2);
  private final @Nullable SingleFlight singleFlight;
  private final Timer periodic;
  private long lastRequestUs = Micros.LONG_AGO;
  private boolean closed;

  Metadata(ClientContext context, SaramaConfig config, Brokers brokers) {
    this.context = context;
    this.config = config;
    this.brokers = brokers;
    singleFlight = config.singleFlight ? new SingleFlight(this::refreshAlone) : null;
    periodic = context.clock().timer(this::refreshPeriodically);
  }

  void startWarm(ClusterImage image) {
    store(context.topics(), image);
    if (config.refreshIntervalUs != Micros.NEVER) {
      periodic.setAfter((long) (context.jitter().nextDouble() * config.refreshIntervalUs));
    }
  }

  /** {@code NewClient}, which with {@code Metadata.Full} blocks until it has all topics. */
  void start(Outcome then) {
    periodic.setAfter(config.refreshIntervalUs);
    if (config.fullMetadata) {
      refresh(new Refresh(null, Trigger.START, Reason.STARTING), then);
    } else {
      then.accept(null);
    }
  }

  void close() {
    closed = true;
    periodic.cancel();
  }

  @Nullable TopicImage cached(Topic topic) {
    return cache.get(topic);
  }

  /** The cached leader, which it starts to dial if need be. */
  @Nullable BrokerLink openLeader(TopicPartition partition) {
    TopicImage topic = cache.get(partition.topic());
    BrokerLink leader =
        topic == null || partition.partition() >= topic.partitionCount()
            ? null
            : brokers.find(topic.partition(partition.partition()).leader());
    if (leader != null) {
      leader.open();
    }
    return leader;
  }

  void refresh(Refresh refresh, Outcome then) {
    if (singleFlight == null) {
      refreshAlone(refresh, then);
    } else {
      singleFlight.join(refresh, then);
    }
  }

  private void refreshAlone(Refresh refresh, Outcome then) {
    attempt(refresh, config.metadataRetriesMax, then);
  }

  private void refreshPeriodically() {
    periodic.setAfter(config.refreshIntervalUs);
    List<Topic> topics = config.fullMetadata ? null : context.topics();
    refresh(new Refresh(topics, Trigger.MAX_AGE, Reason.INTERVAL_PASSED), unused -> {});
  }

  /** Tries one broker after another, with no pause, until one answers. */
  private void attempt(Refresh refresh, int retriesLeft, Outcome then) {
    if (closed) {
      return;
    }
    brokers.withLeastLoaded(
        link -> {
          if (link == null) {
            brokers.reviveSeeds();
            retry(refresh, retriesLeft, RecordFailure.OUT_OF_BROKERS, then);
          } else {
            lastRequestUs = context.nowUs();
            link.whenUnlocked(() -> ask(link, refresh, retriesLeft, then));
          }
        });
  }

  private void ask(BrokerLink link, Refresh refresh, int retriesLeft, Outcome then) {
    Runnable onFailure =
        () -> {
          context.emit(() -> new ClientEvent.BrokerDropped(link.peer(), Reason.REQUEST_FAILED));
          brokers.deregister(link);
          attempt(refresh, retriesLeft, then);
        };
    if (!link.isReady()) {
      onFailure.run();
      return;
    }
    List<Topic> topics = refresh.topics();
    MetadataRequest request =
        topics == null
            ? MetadataRequest.ALL_TOPICS
            : new MetadataRequest(topics, config.allowAutoCreation);
    link.reportRefresh(request, refresh.trigger(), refresh.reason());
    link.write(
        request,
        MetadataResponse.class,
        response -> {
          if (response.image().brokers().size() == 0) {
            onFailure.run();
          } else {
            for (Topic topic : topics == null ? context.topics() : topics) {
              link.reportAnswer(response, topic, cache.get(topic), response.image().topic(topic));
            }
            apply(refresh, response, retriesLeft, then);
          }
        },
        onFailure);
  }

  /** A partition without a leader earns retries, but is no failure of the refresh. */
  private void apply(Refresh refresh, MetadataResponse response, int retriesLeft, Outcome then) {
    ClusterImage image = response.image();
    List<Topic> asked = refresh.topics();
    store(asked == null ? context.topics() : asked, image);
    List<TopicImage> found =
        asked == null
            ? image.topics()
            : asked.stream().map(image::topic).filter(Objects::nonNull).toList();
    boolean lacksTopic = asked != null && found.size() < asked.size();
    if (lacksTopic) {
      context.probe().error(Api.METADATA, response.missingTopicError());
    }
    if (lacksTopic || found.stream().anyMatch(topic -> topic.leaderlessPartitions() > 0)) {
      boolean unknown =
          lacksTopic && response.missingTopicError() == ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
      Refresh again = new Refresh(asked, Trigger.MISSING, Reason.ANSWER_INCOMPLETE);
      retry(again, retriesLeft, unknown ? RecordFailure.UNKNOWN_TOPIC : null, then);
    } else {
      then.accept(null);
    }
  }

  /** It gives up early if another refresh has sent a request while it slept. */
  private void retry(
      Refresh refresh, int retriesLeft, @Nullable RecordFailure failure, Outcome then) {
    if (retriesLeft == 0) {
      then.accept(failure);
      return;
    }
    context.emit(() -> new ClientEvent.RefreshDelayed(refresh.trigger(), config.metadataBackoffUs));
    context
        .clock()
        .after(
            config.metadataBackoffUs,
            () -> {
              if (context.nowUs() - lastRequestUs < config.metadataBackoffUs) {
                then.accept(failure);
              } else {
                attempt(refresh, retriesLeft - 1, then);
              }
            });
  }

  private void store(List<Topic> topics, ClusterImage image) {
    for (Topic topic : topics) {
      cache.compute(topic, (key, old) -> image.topic(key));
    }
    brokers.replace(image.brokers());
  }
}
