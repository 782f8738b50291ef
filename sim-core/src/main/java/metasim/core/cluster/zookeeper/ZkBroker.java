package metasim.core.cluster.zookeeper;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import metasim.core.cluster.broker.Broker;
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
  private final ClusterContext site;
  private final Incarnation process;
  private final LocalBroker local;
  private final PushInbox inbox;
  private final Port<ZkBroker> brokerPort;
  private final Port<ZkController> controllerPort;
  private final ZkSession session;
  private final Link election;
  private EphemeralNodes membership = EphemeralNodes.UNKNOWN;
  private @Nullable ZkController controller;
  private boolean listening;

  ZkBroker(ClusterContext site, Incarnation process, Ensemble ensemble) {
    this.site = site;
    this.process = process;
    this.local = new LocalBroker(site, process, this::knownController);
    this.inbox = new PushInbox(process, local);
    this.brokerPort = new Port<>(process.host());
    this.controllerPort = new Port<>(process.host());
    this.session =
        new ZkSession(
            ensemble,
            new Ensemble.Applicant(
                process, local.address(), brokerPort, controllerPort, this::onWatch),
            this::review);
    this.election = new Link(process);
    brokerPort.open(this, process.lifetime());
  }

  Member settleSession() {
    return session.startWarm();
  }

  void startWarm(EphemeralNodes settled) {
    membership = settled;
    listening = true;
    local.startWarm(site.committed().latest());
    Member member = requireNonNull(session.member());
    if (member == settled.controller()) {
      newController(member).startWarm(site.committed().latest());
    }
  }

  void start() {
    session.start();
  }

  ZkSession session() {
    return session;
  }

  Optional<ZkController> controller() {
    return Optional.ofNullable(controller);
  }

  void onPush(Push push, Runnable answer) {
    inbox.add(push, answer);
  }

  private Optional<Port<ZkController>> knownController() {
    return Optional.ofNullable(membership.controller()).map(Member::controllerPort);
  }

  private void onWatch(EphemeralNodes news) {
    if (news.version() > membership.version()) {
      membership = news;
      review();
    }
  }

  /** Acts on the session and the ephemeral nodes as the broker now knows them. */
  private void review() {
    Member member = session.member();
    if (controller != null && (member == null || membership.controller() != member)) {
      resign();
    }
    if (member == null) {
      return;
    }
    if (!listening) {
      // The port opens before the first push, so early clients are told of no broker and no topic.
      listening = true;
      local.broker().openPort();
    }
    if (controller != null) {
      controller.onMembership(membership);
    } else if (membership.controller() == member) {
      newController(member).failOver();
    } else if (membership.controller() == null && membership != EphemeralNodes.UNKNOWN) {
      session.call(election, ensemble -> ensemble.elect(member), unused -> {});
    }
  }

  private ZkController newController(Member member) {
    controller = new ZkController(site, process, session, member, membership, this::resign);
    controllerPort.open(controller, process.lifetime());
    return controller;
  }

  private void resign() {
    if (controller != null) {
      controller.resign();
      process.emit(new AvailabilityEvent.ControllerChanged(false));
      controller = null;
      controllerPort.close();
    }
  }

  @Override
  public void shutDown() {
    boolean controlled = listening && site.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_ENABLE);
    local.broker().beginShutdown();
    askToShutDown(
        controlled ? site.config().get(BrokerSettings.CONTROLLED_SHUTDOWN_MAX_RETRIES) : 0);
  }

  private void askToShutDown(long triesLeft) {
    if (triesLeft == 0) {
      exit();
      return;
    }
    long backoffUs = site.config().micros(BrokerSettings.CONTROLLED_SHUTDOWN_RETRY_BACKOFF_MS);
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
            site.config().micros(BrokerSettings.CONTROLLER_SOCKET_TIMEOUT_MS),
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
    process.exit(ClusterEvent.StopReason.SHUT_DOWN);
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

  @Override
  public Optional<Broker> broker() {
    return Optional.of(local.broker());
  }
}
