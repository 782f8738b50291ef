package metasim.core.client.kafkajs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.Producer;
import metasim.core.client.Skippable;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/**
 * KafkaJS's producer, which has no buffer, no linger and no delivery timeout. The application calls
 * {@code send} for each record, and does not wait for one before it sends the next.
 */
public final class KafkaJsProducer implements Producer, Skippable {
  /** How long the application waits after {@code connect} has failed. */
  private static final long RESTART_US = Micros.SECOND;

  /** With this many records in {@code metadataMaxAge}, one comes soon after the cache expires. */
  private static final double RECORDS_PER_REFRESH_MIN = 20;

  final ClientContext context;
  final EventLoop loop;
  final Cluster cluster;
  final Sequences sequences;
  final PartitionErrorLog refusals;
  private final Set<Send> sends = new LinkedHashSet<>(2);

  /** By topic, where the round robin of records without a key stands. */
  private final Map<Topic, Integer> turns = new HashMap<>(2);

  /** Stands in for the skipped record that would find the cache expired. */
  private final Timer skippedRefresh;

  private boolean connected;
  private boolean closing;

  private KafkaJsProducer(ClientContext context, KafkaJsConfig config) {
    this.context = context;
    loop = new EventLoop(context, config);
    cluster = new Cluster(loop);
    sequences = new Sequences(loop, cluster);
    refusals = new PartitionErrorLog(context.probe());
    skippedRefresh = loop.timer(this::refreshForSkippedRecord);
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet) {
    KafkaJsConfig config = new KafkaJsConfig(fleet);
    return context -> new KafkaJsProducer(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    connected = true;
    cluster.startWarm(image, context.fleet().rate() > 0 ? context.topics() : List.of());
    sequences.startWarm();
    List<Broker> leaders = cluster.pool.all().stream().filter(this::leads).toList();
    IntToLongFunction idleUs = Idleness.atStartUs(context, leaders.size(), 1);
    for (Broker leader : leaders) {
      long unusedUs = idleUs.applyAsLong(leader.id);
      if (unusedUs < context.surroundings().brokerIdleLimitUs()) {
        leader.general().startWarm();
        leader.general().backdate(unusedUs);
      }
    }
  }

  @Override
  public void start() {
    Callback started =
        failure -> {
          connected = failure == null;
          if (connected) {
            List.copyOf(sends).forEach(Send::start);
          } else {
            List.copyOf(sends).forEach(send -> send.fail(RecordFailure.COULD_NOT_START));
            loop.after(RESTART_US, this::start);
          }
        };
    cluster.pool.connect(started.onSuccess(() -> sequences.start(started)));
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    Send send = new Send(this, new UnassignedRecord(topic, key, dueUs));
    sends.add(send);
    if (connected) {
      send.start();
    }
    return true;
  }

  @Override
  public void close() {
    closing = true;
    closeIfDrained();
  }

  @Override
  public boolean isClosed() {
    return loop.hasEnded();
  }

  @Override
  public void reportPending() {
    sends.forEach(Send::reportPending);
  }

  @Override
  public int partitionOf(Topic topic, int key) {
    TopicImage image = cluster.topic(topic);
    return image == null ? NONE : partitionIn(image, key);
  }

  @Override
  public int promptLeader(Topic topic, int partition) {
    TopicImage image = cluster.topic(topic);
    if (image == null || !cluster.isCurrent()) {
      return NONE;
    }
    int leader = image.partition(partition).leader();
    return isPrompt(cluster.pool.find(leader)) && sequences.isFree(leader) ? leader : NONE;
  }

  @Override
  public void onSkipped(TopicPartition partition, int leader, long dueUs) {
    refusals.served(partition);
    requireNonNull(cluster.pool.find(leader)).general().touch();
    if (!context.fleet().keyed()) {
      turns.put(partition.topic(), partition.partition() + 1);
    }
    if (!skippedRefresh.isSet() && isBusy()) {
      awaitExpiry();
    }
  }

  @Override
  public boolean followsKeys() {
    return context.fleet().keyed();
  }

  /** It is a record that finds the cache too old, unless a timer stands in for that. */
  @Override
  public boolean ignoresClock() {
    return followsKeys() && isBusy();
  }

  @Override
  public boolean isAtRest() {
    return connected && !cluster.isRefreshing() && cluster.isCurrent();
  }

  @Override
  public boolean isConnected(Predicate<TopicImage> passes) {
    for (Topic topic : context.topics()) {
      TopicImage image = cluster.topic(topic);
      if (image == null
          || !passes.test(image)
          || !image.partitions().stream().allMatch(p -> isPrompt(cluster.pool.find(p.leader())))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean staysInUse() {
    return (isBusy() || cluster.expiryUs() > context.surroundings().durationUs())
        && Idleness.isRuledOut(context, cluster::topic, 1, idleLimitUs());
  }

  @Override
  public long idleLimitUs() {
    return Micros.NEVER;
  }

  @Override
  public void keepAlive() {
    cluster.pool.all().stream().filter(this::leads).forEach(leader -> leader.general().touch());
  }

  @Override
  public double recordsPerRequest() {
    return 1;
  }

  int takePartition(TopicImage topic, int key) {
    int partition = partitionIn(topic, key);
    if (key == NO_KEY) {
      turns.put(topic.topic(), partition + 1);
    }
    return partition;
  }

  void onEnded(Send send) {
    if (!sends.remove(send)) {
      throw new IllegalStateException("a record ended twice");
    }
    closeIfDrained();
  }

  private int partitionIn(TopicImage topic, int key) {
    int hash =
        key == NO_KEY
            ? turns.computeIfAbsent(
                topic.topic(), first -> context.random("first partition").nextInt(1 << 30))
            : key;
    return hash % topic.partitionCount();
  }

  private void closeIfDrained() {
    if (closing && sends.isEmpty() && !loop.hasEnded()) {
      loop.end();
    }
  }

  private boolean leads(Broker broker) {
    return context.topics().stream()
        .map(cluster::topic)
        .anyMatch(image -> image != null && image.hasLeader(broker.id));
  }

  private static boolean isPrompt(@Nullable Broker broker) {
    return broker != null && broker.general().isPrompt();
  }

  private boolean isBusy() {
    return context.fleet().rate() * Micros.toSeconds(loop.config.maxAgeUs)
        >= RECORDS_PER_REFRESH_MIN;
  }

  private void awaitExpiry() {
    long gapUs = (long) (Micros.SECOND / context.fleet().rate());
    skippedRefresh.setAt(Math.max(context.nowUs(), cluster.expiryUs()) + gapUs + 1);
  }

  /** If this refresh fails, the next record that is simulated makes another. */
  private void refreshForSkippedRecord() {
    cluster.refreshIfNecessary(
        failure -> {
          if (failure == null) {
            awaitExpiry();
          }
        });
  }
}
