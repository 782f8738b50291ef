package metasim.core.cluster.kraft;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Controller;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Reply;
import metasim.core.cluster.state.Leaders;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.cluster.state.Registration;
import metasim.core.event.ClusterEvent;
import metasim.core.event.ClusterEvent.FencingReason;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.scenario.AdminAction;
import metasim.core.settings.BrokerSettings;

/** Kafka's QuorumController while it is active: it registers, fences and releases brokers. */
final class ActiveController implements Controller {
  /** The {@code offset} is how far the broker has applied the log. */
  record Heartbeat(int brokerId, long brokerEpoch, long offset, boolean wantsShutdown) {}

  /** What a heartbeat's answer tells the broker. */
  enum HeartbeatResult {
    FENCED,
    UNFENCED,
    MAY_SHUT_DOWN
  }

  private final Incarnation process;
  private final ClusterContext cluster;
  private final QuorumLeader log;
  private final Sessions sessions;
  private final AutoRebalance rebalance;
  private final Alarm noOp;
  private final long noOpIntervalUs;

  /** For each broker that is shutting down, the offset at which its leaders had moved. */
  private final Map<Integer, Long> handOverOffsets = new HashMap<>();

  /**
   * The incarnation behind each registration that this controller made, to tell a retry from a new
   * process.
   */
  private final Map<Integer, Integer> incarnations = new HashMap<>();

  ActiveController(Incarnation process, ClusterContext cluster, QuorumLeader log) {
    this.process = process;
    this.cluster = cluster;
    this.log = log;
    this.sessions = new Sessions(cluster, log, id -> fence(id, FencingReason.SESSION_EXPIRED));
    this.rebalance = new AutoRebalance(cluster, log, this::write);
    this.noOp = new Alarm(log.clock(), this::writeNoOp);
    long idleUs = cluster.config().micros(BrokerSettings.METADATA_MAX_IDLE_INTERVAL_MS);
    this.noOpIntervalUs = idleUs == 0 ? Micros.NEVER : idleUs;
  }

  void activate() {
    process.emit(new ClusterEvent.ControllerElected());
    sessions.startAfresh();
    rebalance.start(cluster.rebalanceIntervalUs());
    noOp.setAfter(noOpIntervalUs);
    serveAdmin();
  }

  void startWarm() {
    sessions.startWarm(process);
    rebalance.start(process.phaseUs("rebalance", cluster.rebalanceIntervalUs()));
    noOp.setAfter(process.phaseUs("no-op", noOpIntervalUs));
  }

  @Override
  public <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply) {
    MetadataDelta delta = cluster.newDelta(log.state());
    R answer = decision.apply(delta);
    write(delta);
    log.replyWhenCommitted(reply, answer);
  }

  void serveAdmin() {
    Optional<AdminAction> next = cluster.adminQueue().nextFor(log.state());
    while (next.isPresent()) {
      MetadataDelta delta = cluster.newDelta(log.state());
      cluster.admin().carryOut(delta, next.get());
      write(delta);
      next = cluster.adminQueue().nextFor(log.state());
    }
  }

  /** Replies with the broker's epoch, or with nothing while an earlier process holds a session. */
  void onRegister(Incarnation from, BrokerInfo broker, Reply<OptionalLong> reply) {
    int id = broker.id();
    if (!Objects.equals(incarnations.get(id), from.number()) && !sessions.isValid(id)) {
      fence(id, FencingReason.REPLACED);
      MetadataDelta delta = cluster.newDelta(log.state());
      delta.register(new Registration(broker, log.endOffset() + 1, false));
      if (!from.followsCleanExit()) {
        Leaders.removeFromElr(delta, id);
      }
      write(delta);
      incarnations.put(id, from.number());
      handOverOffsets.remove(id);
    }
    OptionalLong epoch =
        Objects.equals(incarnations.get(id), from.number())
            ? OptionalLong.of(registration(id).epoch())
            : OptionalLong.empty();
    log.replyWhenCommitted(reply, epoch);
  }

  void onHeartbeat(Heartbeat heartbeat, Reply<HeartbeatResult> reply) {
    HeartbeatResult result =
        heartbeat.brokerEpoch() == registration(heartbeat.brokerId()).epoch()
            ? handle(heartbeat)
            : HeartbeatResult.FENCED;
    log.replyWhenCommitted(reply, result);
  }

  private HeartbeatResult handle(Heartbeat heartbeat) {
    int id = heartbeat.brokerId();
    sessions.touch(id, heartbeat.offset());
    if (heartbeat.wantsShutdown()) {
      return shutDown(id);
    }
    // To be unfenced, a broker need only have applied its own registration record. Kafka never
    // fences a broker for lagging.
    if (!log.state().isLive(id) && heartbeat.offset() >= heartbeat.brokerEpoch()) {
      cluster.broker(id).emit(new ClusterEvent.BrokerUnfenced());
      MetadataDelta delta = cluster.newDelta(log.state());
      delta.markLive(id);
      Leaders.electForOffline(delta);
      write(delta);
    }
    return log.state().isLive(id) ? HeartbeatResult.UNFENCED : HeartbeatResult.FENCED;
  }

  /**
   * Controlled shutdown. First the broker's partitions get new leaders. It may stop once every
   * other active broker has applied that change.
   */
  private HeartbeatResult shutDown(int id) {
    if (log.state().anyPartition(partition -> partition.leader() == id)) {
      MetadataDelta delta = cluster.newDelta(log.state());
      delta.markShuttingDown(id);
      Leaders.evict(delta, id);
      write(delta);
      handOverOffsets.put(id, log.endOffset());
      return HeartbeatResult.UNFENCED;
    }
    Long handOverOffset = handOverOffsets.get(id);
    if (log.state().isLive(id) && handOverOffset != null && !allActiveHaveSeen(handOverOffset)) {
      return HeartbeatResult.UNFENCED;
    }
    fence(id, FencingReason.SHUTTING_DOWN);
    return HeartbeatResult.MAY_SHUT_DOWN;
  }

  private boolean allActiveHaveSeen(long offset) {
    return log.state().image().brokers().all().stream()
        .map(BrokerInfo::id)
        .allMatch(id -> registration(id).shuttingDown() || sessions.reportedOffset(id) >= offset);
  }

  private void fence(int id, FencingReason reason) {
    if (log.state().isLive(id)) {
      cluster.broker(id).emit(new ClusterEvent.BrokerFenced(reason));
      MetadataDelta delta = cluster.newDelta(log.state());
      delta.markDead(id);
      Leaders.evict(delta, id);
      write(delta);
    }
  }

  private Registration registration(int id) {
    return requireNonNull(log.state().registrations().get(id));
  }

  private void write(MetadataDelta delta) {
    if (!delta.isEmpty()) {
      log.append(delta.build());
      rebalance.onChange();
    }
  }

  private void writeNoOp() {
    log.append(log.state());
    noOp.setAfter(noOpIntervalUs);
  }
}
