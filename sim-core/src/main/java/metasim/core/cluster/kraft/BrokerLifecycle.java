package metasim.core.cluster.kraft;

import java.util.OptionalLong;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.control.NodeToControllerChannel;
import metasim.core.cluster.kraft.ActiveController.Heartbeat;
import metasim.core.cluster.kraft.ActiveController.Standing;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.event.ClusterEvent;
import metasim.core.kernel.Micros;
import metasim.core.model.ControlModel;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClusterTrait;

/**
 * Registration and heartbeats, as in Kafka's BrokerLifecycleManager. A broker is REGISTERING until
 * it has an epoch, CATCHING_UP until it is unfenced, and only then opens its port and is RUNNING.
 * From then on it serves whether it is fenced or not. It is STOPPING from a request to shut down
 * until the controller lets it go.
 */
final class BrokerLifecycle {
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

  private final ClusterContext site;
  private final Incarnation process;
  private final LocalBroker local;
  private final MetadataLoader loader;
  private final NodeToControllerChannel<ActiveController> line;
  private final boolean retriesAtInterval;
  private final long intervalUs;
  private final long sessionUs;
  private final Alarm next;
  private Phase phase = Phase.REGISTERING;
  private long brokerEpoch;
  private long retryUs = RETRY_US;
  private int shutdownAnswers;

  BrokerLifecycle(
      ClusterContext site,
      Incarnation process,
      LocalBroker local,
      MetadataLoader loader,
      Observer observer) {
    this.site = site;
    this.process = process;
    this.local = local;
    this.loader = loader;
    this.retriesAtInterval = site.has(ClusterTrait.HEARTBEAT_RETRIES_AT_INTERVAL);
    this.intervalUs = intervalUs(site);
    this.sessionUs = site.config().micros(BrokerSettings.BROKER_SESSION_TIMEOUT_MS);
    this.line =
        new NodeToControllerChannel<>(
            process, observer::knownController, retriesAtInterval ? intervalUs : sessionUs / 2);
    this.next = new Alarm(process.lifetime(), this::communicate);
  }

  /** When a broker that has been running since before the run sent its last heartbeat. */
  static long settledHeartbeatUs(ClusterContext site, Node broker) {
    return -broker.process().phaseUs("heartbeat", intervalUs(site));
  }

  private static long intervalUs(ClusterContext site) {
    return site.config().micros(BrokerSettings.BROKER_HEARTBEAT_INTERVAL_MS);
  }

  void startWarm() {
    phase = Phase.RUNNING;
    line.connect();
    next.setAt(settledHeartbeatUs(site, process.node()) + intervalUs);
  }

  void start() {
    communicate();
    process
        .lifetime()
        .after(
            site.config().micros(BrokerSettings.INITIAL_BROKER_REGISTRATION_TIMEOUT_MS),
            () -> {
              if (phase == Phase.REGISTERING) {
                process.exit(ClusterEvent.StopReason.REGISTRATION_TIMED_OUT);
              }
            });
  }

  void shutDown() {
    if (phase != Phase.RUNNING || !site.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_ENABLE)) {
      process.exit(ClusterEvent.StopReason.SHUT_DOWN);
      return;
    }
    phase = Phase.STOPPING;
    local.broker().beginShutdown();
    if (next.isSet()) {
      next.setAfter(0);
    }
    process
        .lifetime()
        .after(SHUTDOWN_US_MAX, () -> process.exit(ClusterEvent.StopReason.SHUTDOWN_TIMED_OUT));
  }

  boolean isRunning() {
    return phase == Phase.RUNNING;
  }

  private void communicate() {
    if (phase == Phase.REGISTERING) {
      line.<OptionalLong>send(
          (controller, reply) -> controller.onRegister(process, local.address(), reply),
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
    line.<Standing>send(
        (controller, reply) -> controller.onHeartbeat(heartbeat, reply),
        standing -> onHeartbeatAnswer(heartbeat, standing),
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

  private void onHeartbeatAnswer(Heartbeat heartbeat, Standing standing) {
    retryUs = RETRY_US;
    if (standing == Standing.MAY_SHUT_DOWN) {
      process
          .lifetime()
          .after(
              process.workUs(ControlModel.STOP_TIME, 0),
              () -> process.exit(ClusterEvent.StopReason.SHUT_DOWN));
    } else if (phase == Phase.STOPPING && !heartbeat.wantsShutdown()) {
      communicate();
    } else if (phase == Phase.STOPPING) {
      next.setAfter(++shutdownAnswers == 1 ? SECOND_SHUTDOWN_HEARTBEAT_US : intervalUs);
    } else if (phase == Phase.CATCHING_UP && standing == Standing.FENCED) {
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
      retryUs = Math.min(2 * retryUs, sessionUs);
    }
  }
}
