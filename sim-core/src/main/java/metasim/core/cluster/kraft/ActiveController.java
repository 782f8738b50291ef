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
  enum Standing {
    FENCED,
    UNFENCED,
    MAY_SHUT_DOWN
  }

  private final Incarnation process;
  private final ClusterContext site;
  private final QuorumLeader log;
  private final Sessions sessions;
  private final AutoRebalance rebalance;
  private final Alarm noOp;
  private final long noOpIntervalUs;

  /** For each broker that is shutting down, the offset at which its leaders had moved. */
  private final Map<Integer, Long> handOverOffsets = new HashMap<>();

  /** The process behind each registration that was made here, so that a retry is recognised. */
  private final Map<Integer, Integer> incarnations = new HashMap<>();

  ActiveController(Incarnation process, ClusterContext site, QuorumLeader log) {
    this.process = process;
    this.site = site;
    this.log = log;
    this.sessions = new Sessions(site, log, id -> fence(id, FencingReason.SESSION_EXPIRED));
    this.rebalance = new AutoRebalance(site, log, this::write);
    this.noOp = new Alarm(log.clock(), this::writeNoOp);
    long idleUs = site.config().micros(BrokerSettings.METADATA_MAX_IDLE_INTERVAL_MS);
    this.noOpIntervalUs = idleUs == 0 ? Micros.NEVER : idleUs;
  }

  void activate() {
    process.emit(new ClusterEvent.ControllerElected());
    sessions.startAfresh();
    rebalance.start(site.rebalanceIntervalUs());
    noOp.setAfter(noOpIntervalUs);
    serveAdmin();
  }

  void startWarm() {
    sessions.startWarm(process);
    rebalance.start(process.phaseUs("rebalance", site.rebalanceIntervalUs()));
    noOp.setAfter(process.phaseUs("no-op", noOpIntervalUs));
  }

  @Override
  public <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply) {
    MetadataDelta draft = site.draft(log.state());
    R answer = decision.apply(draft);
    write(draft);
    log.replyWhenCommitted(reply, answer);
  }

  void serveAdmin() {
    Optional<AdminAction> next = site.adminQueue().nextFor(log.state());
    while (next.isPresent()) {
      MetadataDelta draft = site.draft(log.state());
      site.admin().carryOut(draft, next.get());
      write(draft);
      next = site.adminQueue().nextFor(log.state());
    }
  }

  /** Replies with the broker's epoch, or with nothing while an earlier process holds a session. */
  void onRegister(Incarnation from, BrokerInfo broker, Reply<OptionalLong> reply) {
    int id = broker.id();
    if (!Objects.equals(incarnations.get(id), from.number()) && !sessions.isValid(id)) {
      fence(id, FencingReason.REPLACED);
      MetadataDelta draft = site.draft(log.state());
      draft.register(new Registration(broker, log.endOffset() + 1, false));
      if (!from.followsCleanExit()) {
        Leaders.forfeitEligibility(draft, id);
      }
      write(draft);
      incarnations.put(id, from.number());
      handOverOffsets.remove(id);
    }
    OptionalLong epoch =
        Objects.equals(incarnations.get(id), from.number())
            ? OptionalLong.of(registration(id).epoch())
            : OptionalLong.empty();
    log.replyWhenCommitted(reply, epoch);
  }

  void onHeartbeat(Heartbeat heartbeat, Reply<Standing> reply) {
    Standing standing =
        heartbeat.brokerEpoch() == registration(heartbeat.brokerId()).epoch()
            ? handle(heartbeat)
            : Standing.FENCED;
    log.replyWhenCommitted(reply, standing);
  }

  private Standing handle(Heartbeat heartbeat) {
    int id = heartbeat.brokerId();
    sessions.touch(id, heartbeat.offset());
    if (heartbeat.wantsShutdown()) {
      return shutDown(id);
    }
    // Lag alone never fences a broker: it need only have seen its own registration.
    if (!log.state().isLive(id) && heartbeat.offset() >= heartbeat.brokerEpoch()) {
      site.broker(id).emit(new ClusterEvent.BrokerUnfenced());
      MetadataDelta draft = site.draft(log.state());
      draft.markLive(id);
      Leaders.electForOffline(draft);
      write(draft);
    }
    return log.state().isLive(id) ? Standing.UNFENCED : Standing.FENCED;
  }

  /** A broker may go once every other active one has reported that it knows the new leaders. */
  private Standing shutDown(int id) {
    if (log.state().anyPartition(partition -> partition.leader() == id)) {
      MetadataDelta draft = site.draft(log.state());
      draft.markShuttingDown(id);
      Leaders.evict(draft, id);
      write(draft);
      handOverOffsets.put(id, log.endOffset());
      return Standing.UNFENCED;
    }
    Long handOverOffset = handOverOffsets.get(id);
    if (log.state().isLive(id) && handOverOffset != null && !allActiveHaveSeen(handOverOffset)) {
      return Standing.UNFENCED;
    }
    fence(id, FencingReason.SHUTTING_DOWN);
    return Standing.MAY_SHUT_DOWN;
  }

  private boolean allActiveHaveSeen(long offset) {
    return log.state().image().brokers().all().stream()
        .map(BrokerInfo::id)
        .allMatch(id -> registration(id).shuttingDown() || sessions.reportedOffset(id) >= offset);
  }

  private void fence(int id, FencingReason reason) {
    if (log.state().isLive(id)) {
      site.broker(id).emit(new ClusterEvent.BrokerFenced(reason));
      MetadataDelta draft = site.draft(log.state());
      draft.markDead(id);
      Leaders.evict(draft, id);
      write(draft);
    }
  }

  private Registration registration(int id) {
    return requireNonNull(log.state().registrations().get(id));
  }

  private void write(MetadataDelta draft) {
    if (!draft.isEmpty()) {
      log.append(draft.build());
      rebalance.onChange();
    }
  }

  private void writeNoOp() {
    log.append(log.state());
    noOp.setAfter(noOpIntervalUs);
  }
}
