package metasim.core.cluster.kraft;

import java.util.OptionalLong;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.control.NodeToControllerChannel;
import metasim.core.cluster.kraft.ActiveController.Heartbeat;
import metasim.core.cluster.kraft.ActiveController.HeartbeatResult;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Program;
import metasim.core.event.ClusterEvent;
import metasim.core.kernel.Micros;
import metasim.core.model.ControlModel;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClusterTrait;

/**
 * A broker's process in KRaft mode. It fetches the log and applies it, and it registers and sends
 * heartbeats as in Kafka's BrokerLifecycleManager. A broker is REGISTERING until it has an epoch,
 * CATCHING_UP until it is unfenced, and only then opens its port and is RUNNING. From then on it
 * serves whether it is fenced or not. It is STOPPING from a request to shut down until the
 * controller lets it go.
 */
final class BrokerLifecycle implements Program {
  private static final long CATCH_UP_HEARTBEAT_US = 10 * Micros.MILLISECOND;
  private static final long SECOND_SHUTDOWN_HEARTBEAT_US = 50 * Micros.MILLISECOND;
  private static final long SHUTDOWN_US_MAX = 300 * Micros.SECOND;
  private static final long RETRY_US = 100 * Micros.MILLISECOND;
  private static final double RETRY_JITTER = 0.02;

  private enum Phase {
    REGISTERING,
    CATCHING_UP,
    RUNNING,
    STOPPING
  }

  private final ClusterContext cluster;
  private final Incarnation process;
  private final Observer observer;
  private final LocalBroker local;
  private final MetadataLoader loader;
  private final NodeToControllerChannel<ActiveController> channel;
  private final boolean retriesAtInterval;
  private final long intervalUs;
  private final long retryUsMax;
  private final Alarm next;
  private Phase phase = Phase.REGISTERING;
  private long brokerEpoch;
  private long retryUs = RETRY_US;
  private int shutdownAnswers;

  BrokerLifecycle(Incarnation process, Quorum quorum) {
    this.cluster = quorum.cluster();
    this.process = process;
    this.observer = new Observer(process, quorum, this::onFetched);
    this.local = new LocalBroker(cluster, process, observer::knownController);
    this.loader = new MetadataLoader(process, local);
    this.retriesAtInterval = cluster.has(ClusterTrait.HEARTBEAT_RETRIES_AT_INTERVAL);
    this.intervalUs = intervalUs(cluster);
    long sessionUs = cluster.config().micros(BrokerSettings.BROKER_SESSION_TIMEOUT_MS);
    this.retryUsMax =
        cluster.has(ClusterTrait.REGISTRATION_BACKOFF_HALVED) ? sessionUs / 2 : sessionUs;
    this.channel =
        new NodeToControllerChannel<>(
            process, observer::knownController, retriesAtInterval ? intervalUs : sessionUs / 2);
    this.next = new Alarm(process.lifetime(), this::communicate);
    quorum.push.subscribe(process, loader);
  }

  /** For a warm start: when the broker sent its last heartbeat before time 0. */
  static long initialHeartbeatUs(ClusterContext cluster, Node broker) {
    return -broker.process().phaseUs("heartbeat", intervalUs(cluster));
  }

  private static long intervalUs(ClusterContext cluster) {
    return cluster.config().micros(BrokerSettings.BROKER_HEARTBEAT_INTERVAL_MS);
  }

  void startWarm(Messages.LeaderAndEpoch leaderAndEpoch, MetadataLog log) {
    loader.startWarm(log.committed().asCommit());
    observer.startWarm(leaderAndEpoch, log);
    phase = Phase.RUNNING;
    channel.connect();
    next.setAt(initialHeartbeatUs(cluster, process.node()) + intervalUs);
  }

  void start() {
    observer.search();
    communicate();
    process
        .lifetime()
        .after(
            cluster.config().micros(BrokerSettings.INITIAL_BROKER_REGISTRATION_TIMEOUT_MS),
            () -> {
              if (phase == Phase.REGISTERING) {
                local.exit(ClusterEvent.StopReason.REGISTRATION_TIMED_OUT);
              }
            });
  }

  @Override
  public void shutDown() {
    if (phase != Phase.RUNNING
        || !cluster.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_ENABLE)) {
      local.exit(ClusterEvent.StopReason.SHUT_DOWN);
      return;
    }
    phase = Phase.STOPPING;
    local.broker().beginShutdown();
    if (next.isSet()) {
      next.setAfter(0);
    }
    process
        .lifetime()
        .after(SHUTDOWN_US_MAX, () -> local.exit(ClusterEvent.StopReason.SHUTDOWN_TIMED_OUT));
  }

  @Override
  public void onDeath() {
    local.stop();
  }

  @Override
  public boolean isUp() {
    return phase == Phase.RUNNING;
  }

  @Override
  public boolean isCaughtUp() {
    return loader.isIdle() && local.showsLatestImage();
  }

  private void onFetched(Commit commit) {
    loader.onFetched(commit);
  }

  private void communicate() {
    if (phase == Phase.REGISTERING) {
      channel.<OptionalLong>send(
          (controller, reply) -> controller.onRegister(process, local.broker().info(), reply),
          this::onRegistrationAnswer,
          this::retry);
      return;
    }
    Heartbeat heartbeat =
        new Heartbeat(
            process.node().id(),
            brokerEpoch,
            phase == Phase.CATCHING_UP ? loader.publishedOffset() : local.cached().records(),
            phase == Phase.STOPPING);
    channel.<HeartbeatResult>send(
        (controller, reply) -> controller.onHeartbeat(heartbeat, reply),
        result -> onHeartbeatAnswer(heartbeat, result),
        this::retry);
  }

  private void onRegistrationAnswer(OptionalLong epoch) {
    if (epoch.isEmpty()) {
      retry();
      return;
    }
    brokerEpoch = epoch.getAsLong();
    phase = Phase.CATCHING_UP;
    retryUs = RETRY_US;
    communicate();
  }

  private void onHeartbeatAnswer(Heartbeat heartbeat, HeartbeatResult result) {
    retryUs = RETRY_US;
    if (result == HeartbeatResult.MAY_SHUT_DOWN) {
      process
          .lifetime()
          .after(
              process.workUs(ControlModel.STOP_TIME, 0),
              () -> local.exit(ClusterEvent.StopReason.SHUT_DOWN));
    } else if (phase == Phase.STOPPING && !heartbeat.wantsShutdown()) {
      communicate();
    } else if (phase == Phase.STOPPING) {
      next.setAfter(++shutdownAnswers == 1 ? SECOND_SHUTDOWN_HEARTBEAT_US : intervalUs);
    } else if (phase == Phase.CATCHING_UP && result == HeartbeatResult.FENCED) {
      next.setAfter(CATCH_UP_HEARTBEAT_US);
    } else {
      if (phase == Phase.CATCHING_UP) {
        phase = Phase.RUNNING;
        local.broker().openPort();
      }
      next.setAfter(intervalUs);
    }
  }

  private void retry() {
    if (retriesAtInterval) {
      next.setAfter(intervalUs);
    } else {
      double jitter = process.random().nextDouble(1 - RETRY_JITTER, 1 + RETRY_JITTER);
      next.setAfter((long) (retryUs * jitter));
      retryUs = Math.min(2 * retryUs, retryUsMax);
    }
  }
}
