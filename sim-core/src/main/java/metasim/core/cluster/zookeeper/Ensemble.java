package metasim.core.cluster.zookeeper;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;
import metasim.core.cluster.node.World;
import metasim.core.kernel.Lifetime;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.BrokerInfo;
import metasim.core.network.Host;
import metasim.core.network.Network;
import metasim.core.network.Retransmission;
import metasim.core.scenario.Target;
import metasim.core.settings.BrokerSettings;
import org.jspecify.annotations.Nullable;

/** The ZooKeeper servers, as one host that never fails: sessions, watches and the stored state. */
final class Ensemble {
  /** A broker's process, as it asks for a session. */
  record Registrant(
      Incarnation process,
      BrokerInfo broker,
      Port<PushInbox> brokerPort,
      Port<ZkController> controllerPort,
      Consumer<EphemeralNodes> watcher) {}

  private record Session(Registrant owner, Member member, Alarm expiry) {}

  private final ClusterContext cluster;
  private final Host host;
  private final Port<Ensemble> port;
  private final Lifetime lifetime;
  private final Network network;
  private final RandomStream jitter;
  private final long timeoutUs;
  private final long tickUs;
  private final long tickPhaseUs;
  private final Map<Integer, Session> sessions = new TreeMap<>();

  /** The brokers whose last notification was sent into a cut. */
  private final Set<Integer> unnotified = new HashSet<>();

  private EphemeralNodes ephemeralNodes = EphemeralNodes.UNKNOWN;
  private Commit stored;
  private long lastSession;

  Ensemble(ClusterContext cluster) {
    World world = cluster.world();
    this.cluster = cluster;
    this.network = world.network();
    this.host = network.newHost(Target.Part.ZOOKEEPER.label());
    this.port = new Port<>(host);
    this.lifetime = new Lifetime(world.clock());
    this.jitter = world.random(host.name(), "network");
    this.timeoutUs = cluster.config().micros(BrokerSettings.ZOOKEEPER_SESSION_TIMEOUT_MS);
    this.tickUs = cluster.config().micros(BrokerSettings.TICK_TIME);
    this.tickPhaseUs = (long) (world.random(host.name(), "tick").nextDouble() * tickUs);
    this.stored = cluster.committed().latest();
    port.open(this, lifetime);
  }

  Host host() {
    return host;
  }

  Port<Ensemble> port() {
    return port;
  }

  long sessionTimeoutUs() {
    return timeoutUs;
  }

  EphemeralNodes ephemeralNodes() {
    return ephemeralNodes;
  }

  /** Opens the session that a broker has had since before the run. */
  Member startWarm(Registrant registrant, long lastContactUs) {
    Session session = open(registrant, 0);
    touch(session, lastContactUs);
    return session.member();
  }

  void startControllerWarm(Member controller) {
    ephemeralNodes = snapshot(controller, 1);
  }

  /**
   * Creates the broker's ephemeral node. Empty while the node of its previous process still exists.
   */
  Optional<Member> register(Registrant registrant) {
    Session session = sessions.get(registrant.broker().id());
    if (session == null) {
      session = open(registrant, ++lastSession);
      publish(ephemeralNodes.controller(), ephemeralNodes.controllerEpoch());
    } else if (session.owner() != registrant) {
      return Optional.empty();
    }
    touch(session, lifetime.nowUs());
    return Optional.of(session.member());
  }

  /** Returns whether the session is still alive. */
  boolean ping(Member member) {
    Session session = sessions.get(member.id());
    if (session == null || session.member() != member) {
      return false;
    }
    touch(session, lifetime.nowUs());
    if (unnotified.remove(member.id())) {
      // A client that has reconnected sets its watches again, and those that it has missed fire.
      sendNotification(session);
    }
    return true;
  }

  /**
   * The first broker to ask creates {@code /controller}. All brokers learn the winner from their
   * watch.
   */
  boolean elect(Member member) {
    boolean wins = ping(member) && ephemeralNodes.controller() == null;
    if (wins) {
      publish(member, ephemeralNodes.controllerEpoch() + 1);
    }
    return wins;
  }

  Commit read(Member reader) {
    ping(reader);
    return stored;
  }

  /** Returns false to a controller that has been deposed. */
  boolean write(Member writer, Commit commit) {
    if (!ping(writer) || writer != ephemeralNodes.controller()) {
      return false;
    }
    // Ignore an old write. One that timed out can arrive after its retry, and even after later
    // writes.
    if (commit.records() > stored.records()) {
      stored = commit;
      cluster.committed().record(commit, cluster.brokers().get(writer.broker().index()));
    }
    return true;
  }

  /** Ends the session, and with it the broker's ephemeral nodes. */
  void end(Member member) {
    Session session = sessions.get(member.id());
    if (session != null && session.member() == member) {
      sessions.remove(member.id());
      session.expiry().cancel();
      Member controller = ephemeralNodes.controller();
      publish(controller == member ? null : controller, ephemeralNodes.controllerEpoch());
    }
  }

  private Session open(Registrant registrant, long id) {
    Member member =
        new Member(registrant.broker(), id, registrant.brokerPort(), registrant.controllerPort());
    Session session = new Session(registrant, member, new Alarm(lifetime, () -> end(member)));
    sessions.put(member.id(), session);
    return session;
  }

  /** A session ends on the first tick after its timeout, as in ZooKeeper's ExpiryQueue. */
  private void touch(Session session, long contactUs) {
    long ticks = Math.floorDiv(contactUs + timeoutUs - tickPhaseUs, tickUs) + 1;
    session.expiry().setAt(tickPhaseUs + ticks * tickUs);
  }

  private EphemeralNodes snapshot(@Nullable Member controller, int controllerEpoch) {
    Map<Integer, Member> members = new TreeMap<>();
    sessions.forEach((id, session) -> members.put(id, session.member()));
    return new EphemeralNodes(ephemeralNodes.version() + 1, members, controller, controllerEpoch);
  }

  private void publish(@Nullable Member controller, int controllerEpoch) {
    ephemeralNodes = snapshot(controller, controllerEpoch);
    sessions.values().forEach(this::sendNotification);
  }

  private void sendNotification(Session session) {
    EphemeralNodes latest = ephemeralNodes;
    Incarnation process = session.owner().process();
    if (!network.isReachable(host, process.host())) {
      unnotified.add(session.member().id());
    }
    network.transmitWhile(
        () -> ephemeralNodes == latest,
        Retransmission.DATA,
        host,
        process.host(),
        jitter,
        () -> process.lifetime().run(() -> session.owner().watcher().accept(latest)));
  }
}
