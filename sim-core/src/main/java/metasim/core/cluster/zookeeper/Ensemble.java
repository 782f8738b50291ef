package metasim.core.cluster.zookeeper;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;
import metasim.core.cluster.node.Tcp;
import metasim.core.kernel.Lifetime;
import metasim.core.metadata.BrokerInfo;
import metasim.core.network.Host;
import metasim.core.scenario.Target;
import metasim.core.settings.BrokerSettings;
import metasim.core.world.World;
import org.jspecify.annotations.Nullable;

/** The ZooKeeper servers, as one host that never fails: sessions, watches and the stored state. */
final class Ensemble {
  /** A broker's process, as it asks for a session. */
  record Applicant(
      Incarnation process,
      BrokerInfo broker,
      Port<ZkBroker> brokerPort,
      Port<ZkController> controllerPort,
      Consumer<EphemeralNodes> watcher) {}

  private record Session(Applicant owner, Member member, Alarm expiry) {}

  private final ClusterContext site;
  private final Host host;
  private final Port<Ensemble> port;
  private final Lifetime lifetime;
  private final Tcp tcp;
  private final long timeoutUs;
  private final long tickUs;
  private final long tickPhaseUs;
  private final Map<Integer, Session> sessions = new TreeMap<>();
  private EphemeralNodes membership = EphemeralNodes.UNKNOWN;
  private Commit stored;
  private long lastSession;

  Ensemble(ClusterContext site) {
    World world = site.world();
    this.site = site;
    this.host = world.network().newHost(Target.Part.ZOOKEEPER.label());
    this.port = new Port<>(host);
    this.lifetime = new Lifetime(world.clock());
    this.tcp = new Tcp(world, world.random(host.name(), "network"));
    this.timeoutUs = site.config().micros(BrokerSettings.ZOOKEEPER_SESSION_TIMEOUT_MS);
    this.tickUs = site.config().micros(BrokerSettings.TICK_TIME);
    this.tickPhaseUs = (long) (world.random(host.name(), "tick").nextDouble() * tickUs);
    this.stored = site.committed().latest();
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

  EphemeralNodes membership() {
    return membership;
  }

  /** Opens the session that a broker has had since before the run. */
  Member startWarm(Applicant applicant, long lastContactUs) {
    Session session = open(applicant, 0);
    touch(session, lastContactUs);
    return session.member();
  }

  void settleController(Member controller) {
    membership = snapshot(controller, 1);
  }

  /** Returns nothing while the node of the broker's last process is still there. */
  Optional<Member> register(Applicant applicant) {
    Session session = sessions.get(applicant.broker().id());
    if (session == null) {
      session = open(applicant, ++lastSession);
      publish(membership.controller(), membership.controllerEpoch());
    } else if (session.owner() != applicant) {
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
    return true;
  }

  /** The first to ask creates {@code /controller}. Everyone learns who by their watch. */
  boolean elect(Member member) {
    boolean wins = ping(member) && membership.controller() == null;
    if (wins) {
      publish(member, membership.controllerEpoch() + 1);
    }
    return wins;
  }

  Commit read(Member reader) {
    ping(reader);
    return stored;
  }

  /** Returns false to a controller that has been deposed. */
  boolean write(Member writer, Commit commit) {
    if (!ping(writer) || writer != membership.controller()) {
      return false;
    }
    // A write that timed out may arrive after its retry and the next.
    if (commit.records() > stored.records()) {
      stored = commit;
      site.committed().record(commit, site.brokers().get(writer.broker().index()));
    }
    return true;
  }

  /** Ends the session, and with it the broker's ephemeral nodes. */
  void end(Member member) {
    Session session = sessions.get(member.id());
    if (session != null && session.member() == member) {
      sessions.remove(member.id());
      session.expiry().cancel();
      Member controller = membership.controller();
      publish(controller == member ? null : controller, membership.controllerEpoch());
    }
  }

  private Session open(Applicant applicant, long id) {
    Member member =
        new Member(applicant.broker(), id, applicant.brokerPort(), applicant.controllerPort());
    Session session = new Session(applicant, member, new Alarm(lifetime, () -> end(member)));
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
    return new EphemeralNodes(membership.version() + 1, members, controller, controllerEpoch);
  }

  private void publish(@Nullable Member controller, int controllerEpoch) {
    EphemeralNodes news = snapshot(controller, controllerEpoch);
    membership = news;
    for (Session session : sessions.values()) {
      Incarnation process = session.owner().process();
      tcp.send(
          host,
          process.host(),
          () -> membership == news,
          () -> process.lifetime().run(() -> session.owner().watcher().accept(news)));
    }
  }
}
