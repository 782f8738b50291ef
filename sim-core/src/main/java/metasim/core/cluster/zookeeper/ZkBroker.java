package metasim.core.cluster.zookeeper;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.cluster.node.Port;
import metasim.core.cluster.node.Program;
import metasim.core.event.AvailabilityEvent;
import metasim.core.event.ClusterEvent;
import metasim.core.model.ControlModel;
import metasim.core.settings.BrokerSettings;
import org.jspecify.annotations.Nullable;

/** A broker's process in ZooKeeper mode. It may also be the controller. */
final class ZkBroker implements Program {
  private final ClusterContext cluster;
  private final Incarnation process;
  private final LocalBroker local;
  private final PushInbox inbox;
  private final Port<PushInbox> brokerPort;
  private final Port<ZkController> controllerPort;
  private final ZkSession session;
  private final Link election;
  private EphemeralNodes ephemeralNodes = EphemeralNodes.UNKNOWN;
  private @Nullable ZkController controller;

  ZkBroker(ClusterContext cluster, Incarnation process, Ensemble ensemble) {
    this.cluster = cluster;
    this.process = process;
    this.local = new LocalBroker(cluster, process, this::knownController);
    this.inbox = new PushInbox(process, local);
    this.brokerPort = new Port<>(process.host());
    this.controllerPort = new Port<>(process.host());
    this.session =
        new ZkSession(
            ensemble,
            new Ensemble.Registrant(
                process, local.broker().info(), brokerPort, controllerPort, this::onWatch),
            this::review);
    this.election = new Link(process);
    brokerPort.open(inbox, process.lifetime());
  }

  void startWarm(EphemeralNodes initial) {
    ephemeralNodes = initial;

    local.startWarm(cluster.committed().latest());
    Member member = requireNonNull(session.member());
    if (member == initial.controller()) {
      newController(member).startWarm(cluster.committed().latest());
    }
  }

  ZkSession session() {
    return session;
  }

  Optional<ZkController> controller() {
    return Optional.ofNullable(controller);
  }

  private Optional<Port<ZkController>> knownController() {
    return Optional.ofNullable(ephemeralNodes.controller()).map(Member::controllerPort);
  }

  private void onWatch(EphemeralNodes latest) {
    if (latest.version() > ephemeralNodes.version()) {
      ephemeralNodes = latest;
      review();
    }
  }

  /** Acts on the session and the ephemeral nodes as the broker now knows them. */
  private void review() {
    Member member = session.member();
    if (controller != null && (member == null || ephemeralNodes.controller() != member)) {
      resign();
    }
    if (member == null) {
      return;
    }
    if (!local.broker().isServing()) {
      // The port opens before the first push, so early clients are told of no broker and no topic.

      local.broker().openPort();
    }
    if (controller != null) {
      controller.onEphemeralNodesChanged(ephemeralNodes);
    } else if (ephemeralNodes.controller() == member) {
      newController(member).failOver();
    } else if (ephemeralNodes.controller() == null && ephemeralNodes != EphemeralNodes.UNKNOWN) {
      session.call(election, ensemble -> ensemble.elect(member), unused -> {});
    }
  }

  private ZkController newController(Member member) {
    controller = new ZkController(cluster, process, session, member, ephemeralNodes, this::resign);
    controllerPort.open(controller, process.lifetime());
    return controller;
  }

  private void resign() {
    if (controller != null) {
      controller.resign();
      // Nobody hears of a dead controller's resignation: its session has to expire first.
      if (!process.lifetime().isDead()) {
        process.emit(new AvailabilityEvent.ControllerChanged(false));
      }
      controller = null;
      controllerPort.close();
    }
  }

  @Override
  public void shutDown() {
    boolean controlled =
        local.broker().isServing()
            && cluster.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_ENABLE);
    local.broker().beginShutdown();
    askToShutDown(
        controlled ? cluster.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_MAX_RETRIES) : 0);
  }

  private void askToShutDown(long triesLeft) {
    if (triesLeft == 0) {
      exit();
      return;
    }
    long backoffUs = cluster.config().micros(BrokerSettings.CONTROLLED_SHUTDOWN_RETRY_BACKOFF_MS);
    Runnable retry =
        () ->
            process
                .lifetime()
                .after(triesLeft == 1 ? 0 : backoffUs, () -> askToShutDown(triesLeft - 1));
    Optional<Port<ZkController>> port = knownController();
    Member member = session.member();
    if (port.isEmpty() || member == null) {
      retry.run();
      return;
    }
    new Link(process)
        .<ZkController, Boolean>call(
            port.get(),
            cluster.config().micros(BrokerSettings.CONTROLLER_SOCKET_TIMEOUT_MS),
            (active, reply) -> active.onControlledShutdown(member, reply),
            handedOver -> {
              if (handedOver) {
                process.lifetime().after(process.workUs(ControlModel.STOP_TIME, 0), this::exit);
              } else {
                retry.run();
              }
            },
            retry);
  }

  private void exit() {
    session.close();
    local.exit(ClusterEvent.StopReason.SHUT_DOWN);
  }

  @Override
  public void onDeath() {
    resign();
    brokerPort.close();
    local.stop();
  }

  @Override
  public boolean isUp() {
    return local.cached() != Commit.NONE && session.isAlive();
  }

  @Override
  public boolean isCaughtUp() {
    return inbox.isEmpty() && local.showsLatestImage();
  }
}
