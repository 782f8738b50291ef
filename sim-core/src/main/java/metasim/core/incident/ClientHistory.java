package metasim.core.incident;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import metasim.core.event.WaitScope;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.WaitReason;
import metasim.core.protocol.Hold;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Role;
import org.jspecify.annotations.Nullable;

/**
 * What stood in one client's way, as its channels and its group have reported it. Each moment of a
 * stall is put down to the cluster if the partition could have served nobody, and else to this.
 */
public final class ClientHistory {
  /** A shorter wait, such as a connect that is refused at once, belongs to the one around it. */
  private static final long BRIEFEST_US = 20 * Micros.MILLISECOND;

  /** Bounds the memory of a long run. A wait from before that many changes is not explained. */
  private static final int CHANGES_MAX = 64;

  /** What a client waits for between one error and its next attempt. */
  private static final Set<WaitReason> AFTER_ERRORS =
      EnumSet.of(
          WaitReason.RETRY_BACKOFF,
          WaitReason.BATCHING,
          WaitReason.REFRESH,
          WaitReason.OLDER_BATCH,
          WaitReason.PRODUCER_ID,
          WaitReason.FIND_COORDINATOR,
          WaitReason.SYNC_COMMIT,
          WaitReason.TRANSACTION_COORDINATOR,
          WaitReason.TRANSACTION_END,
          WaitReason.UNKNOWN);

  /**
   * The newest image that the client has been shown.
   *
   * @param staleBroker who has since answered with less than was committed, or {@link
   *     Cause#NO_BROKER}
   */
  private record Knowledge(long version, int staleBroker) {}

  private final ClusterHistory cluster;
  private final String host;
  private final FleetSpec fleet;
  private final boolean consumes;
  private final Need need;
  private final @Nullable GroupHistory group;
  private final History<Knowledge> knowledge = new History<>(new Knowledge(0, Cause.NO_BROKER));

  /** By broker id and, for the other scopes, by a negative number. */
  private final Map<Integer, History<Cause>> obstacles = new TreeMap<>();

  /** The partition of the transaction log that it needs, if it is transactional. */
  private @Nullable TopicPartition statePartition;

  private long lastErrorUs = Micros.LONG_AGO;

  /** When a broker last failed a request of its own because the scenario says so, and which. */
  private long lastFailedUs = Micros.LONG_AGO;

  private int failingBroker;

  /** Of the MetadataRequest that is in flight, if one is. */
  private long refreshSinceUs = Micros.NEVER;

  private int refreshBroker;

  /** When it was first answered. Until then, a client that starts cold knows no leader. */
  private long bootstrappedUs;

  public ClientHistory(ClusterHistory cluster, FleetSpec fleet, @Nullable GroupHistory group) {
    this.cluster = cluster;
    this.group = group;
    bootstrappedUs = fleet.start() == null ? Micros.LONG_AGO : Micros.NEVER;
    host = fleet.name();
    this.fleet = fleet;
    consumes = fleet.profile().role() == Role.CONSUMER;
    need = needOf(fleet);
  }

  static Need needOf(FleetSpec fleet) {
    if (fleet.profile().role() == Role.CONSUMER) {
      return Need.HIGH_WATERMARK;
    }
    return fleet.awaitsIsr() ? Need.MIN_ISR : Need.LEADER;
  }

  /** Whether the partition could serve no client like this one at that time. */
  public boolean isBlocked(TopicPartition partition, long timeUs) {
    Cause cause = cluster.obstacle(partition, host, need, new Moment(timeUs, timeUs));
    // Nothing more is written to a partition that is gone, once the client knows.
    return cause.isKnown() && (cause.reason() != WaitReason.NO_TOPIC || partition.partition() < 0);
  }

  /**
   * Notes a record that was late or has failed, if its partition was down halfway through its wait.
   * That is kept apart from {@link #explain}, which blames one partition at a time. Returns whether
   * it was.
   */
  public boolean noteIfDown(TopicPartition partition, long fromUs, long toUs) {
    Moment moment = new Moment((fromUs + toUs) / 2, toUs);
    Cause cause = cluster.outage(partition, need, moment);
    if (cause.reason().isOutage()) {
      ClusterHistory.Placement placement = cluster.placement(partition, moment);
      List<Integer> replicas = placement.state() == null ? List.of() : placement.state().replicas();
      cluster.down.add(
          new Wait(fromUs, toUs, partition, cause),
          placement,
          replicas.stream().filter(id -> !cluster.servers.isUp(id, moment)).toList(),
          host);
    }
    return cause.reason().isOutage();
  }

  /** From {@code fromUs} on, which may be in the past, this holds up what is in the scope. */
  public void set(WaitScope scope, long fromUs, Cause cause) {
    if (scope != WaitScope.REFRESH) {
      set(scope == WaitScope.BROKER ? cause.brokerId() : key(scope), fromUs, cause);
      return;
    }
    // Refreshes come by the million, and almost all are answered too soon to be worth a history.
    if (fromUs - refreshSinceUs >= BRIEFEST_US) {
      set(key(scope), refreshSinceUs, new Cause(WaitReason.UNANSWERED, refreshBroker));
      set(key(scope), fromUs, Cause.UNKNOWN);
    }
    refreshSinceUs = cause.isKnown() ? fromUs : Micros.NEVER;
    refreshBroker = cause.brokerId();
  }

  private void set(int key, long fromUs, Cause cause) {
    if (!cause.isKnown() && !obstacles.containsKey(key)) {
      return;
    }
    History<Cause> history = obstacles.computeIfAbsent(key, unused -> new History<>(Cause.UNKNOWN));
    history.setDroppingBrief(fromUs, cause.isKnown() ? cause : Cause.UNKNOWN, BRIEFEST_US);
    history.trimTo(CHANGES_MAX);
    if (history.isEmpty()) {
      obstacles.remove(key);
    }
  }

  public void transactsThrough(TopicPartition partition) {
    statePartition = partition;
  }

  /** An attempt to write or to read has failed, and will be repeated after a backoff. */
  public void failedAttempt(long nowUs) {
    lastErrorUs = nowUs;
  }

  /** A live broker has answered with an error that the scenario prescribes. */
  public void failedBy(int brokerId, long nowUs) {
    lastFailedUs = nowUs;
    failingBroker = brokerId;
  }

  /** A broker has answered a MetadataRequest with this version of the image. */
  public void shown(long nowUs, int brokerId, long version) {
    bootstrappedUs = Math.min(bootstrappedUs, nowUs);
    Knowledge known = knowledge.latest();
    if (version > known.version() || known.staleBroker() == Cause.NO_BROKER) {
      knowledge.set(
          nowUs,
          new Knowledge(
              Math.max(version, known.version()),
              version < cluster.latestVersion() ? brokerId : Cause.NO_BROKER));
      knowledge.trimTo(CHANGES_MAX);
    }
  }

  /** Adds what the batch's oldest record waited for between two times. */
  public void explain(RecordBatch batch, long fromUs, long toUs, List<Wait> waits) {
    for (long timeUs = fromUs; timeUs < toUs; ) {
      TopicPartition partition = batch.partition();
      Moment moment = new Moment(timeUs, toUs);
      Cause cause = cluster.obstacle(partition, host, need, moment);
      cause =
          cause.isKnown()
              ? cause
              : refined(pastBackoff(ownObstacle(batch, moment), moment), moment);
      TopicPartition internal = coordinatorPartition(cause);
      if (internal != null) {
        Cause behind = cluster.obstacle(internal, host, Need.MIN_ISR, moment);
        partition = behind.isKnown() ? internal : partition;
        cause = behind.isKnown() ? behind : cause;
      }
      if (cause.reason() == WaitReason.FIND_COORDINATOR) {
        cause = requireNonNull(group).reader(partition, moment).orElse(this).lookup(cause, moment);
      }
      if (lastFailedUs >= batch.dueUs(0) && AFTER_ERRORS.contains(cause.reason())) {
        cause = new Cause(WaitReason.BROKER_ERRORS, failingBroker);
      }
      Wait last = waits.isEmpty() ? null : waits.get(waits.size() - 1);
      boolean goesOn =
          last != null
              && last.cause().equals(cause)
              && last.partition().topic() == partition.topic();
      waits.add(
          new Wait(
              goesOn ? waits.remove(waits.size() - 1).fromUs() : timeUs,
              moment.endUs(),
              partition,
              cause));
      timeUs = moment.endUs();
    }
  }

  /** The partition of Kafka's own whose trouble would explain such a wait, if there is one. */
  private @Nullable TopicPartition coordinatorPartition(Cause cause) {
    if (group != null) {
      return GroupHistory.needsOffsets(cause) ? group.offsetsPartition : null;
    }
    // A leader holds a transaction's first Produce while it calls the coordinator.
    return switch (cause.reason()) {
      case TRANSACTION_COORDINATOR, TRANSACTION_MARKERS, TRANSACTION_END, SLOW_ANSWER, UNANSWERED ->
          statePartition;
      default -> null;
    };
  }

  /**
   * A client that lies idle for longer than its backoff waits for metadata, from a host that it
   * dials in vain.
   */
  private Cause pastBackoff(Cause cause, Moment moment) {
    if (!GoverningSettings.outlastsBackoff(cause.reason(), fleet, moment.endUs() - moment.timeUs)) {
      return cause;
    }
    return connecting(history -> history.at(moment)).orElse(cause);
  }

  /** The coordinator could be found by now. No backoff helps if the client asks a silent host. */
  private Cause lookup(Cause search, Moment moment) {
    Cause request = at(key(WaitScope.LOOKUP), moment);
    if (request.isKnown()) {
      return request;
    }
    return connecting(history -> refined(history.at(moment), moment)).orElse(search);
  }

  private Optional<Cause> connecting(Function<History<Cause>, Cause> reading) {
    return obstacles.values().stream()
        .map(reading)
        .filter(cause -> cause.reason() == WaitReason.CONNECTING)
        .findFirst();
  }

  /** A setup timeout shortens only a connect that would never succeed. */
  private Cause refined(Cause cause, Moment moment) {
    boolean succeeds =
        cause.reason() == WaitReason.CONNECTING
            && !cluster.servers.isSilent(cause.brokerId(), host, moment);
    return succeeds ? new Cause(WaitReason.SLOW_CONNECT, cause.brokerId()) : cause;
  }

  private Cause ownObstacle(RecordBatch batch, Moment moment) {
    if (consumes && moment.timeUs < batch.loggedUs()) {
      moment.endBy(batch.loggedUs());
      return new Cause(WaitReason.LATE_PRODUCER, Cause.NO_BROKER);
    }
    Hold hold = batch.hold();
    if (hold != null && moment.timeUs < hold.untilUs()) {
      moment.endBy(hold.untilUs());
      return new Cause(
          switch (hold.kind()) {
            case OPEN -> WaitReason.OPEN_TRANSACTION;
            case LATE -> WaitReason.LATE_TRANSACTION;
            case ABANDONED -> WaitReason.ABANDONED_TRANSACTION;
          },
          Cause.NO_BROKER);
    }
    if (group == null) {
      return whileActive(batch, moment);
    }
    // The member that ends a record's wait need not be the one that had its partition back then.
    ClientHistory reader = group.reader(batch.partition(), moment).orElse(null);
    return reader == null
        ? group.whileUnread(at(key(WaitScope.CLIENT), moment), moment)
        : reader.whileActive(batch, moment);
  }

  private Cause whileActive(RecordBatch batch, Moment moment) {
    Cause application = at(key(WaitScope.APPLICATION), moment);
    if (application.reason() == WaitReason.SYNC_COMMIT) {
      return application;
    }
    Cause whole = at(key(WaitScope.CLIENT), moment);
    Cause cause = whole.isKnown() ? whole : onRoute(batch, moment);
    if (cause.reason() == WaitReason.SLOW_ANSWER && need == Need.MIN_ISR) {
      // One answer covers all partitions of a request, and later requests wait behind it.
      Cause blocked = cluster.obstacleOn(cause.brokerId(), host, moment);
      return blocked.isKnown() ? blocked : cause;
    }
    if (cause.isKnown() || application.isKnown()) {
      return cause.isKnown() ? cause : application;
    }
    if (lastErrorUs >= batch.dueUs(0)) {
      return new Cause(GoverningSettings.afterError(fleet), Cause.NO_BROKER);
    }
    // A batch that lingers leaves at the end of that, and is answered a moment later.
    long lingerUs = consumes ? 0 : GoverningSettings.lingerUs(fleet);
    long sentByUs = batch.dueUs(0) + lingerUs + BRIEFEST_US;
    if (lingerUs >= BRIEFEST_US && moment.timeUs < sentByUs) {
      moment.endBy(sentByUs);
      return new Cause(WaitReason.BATCHING, Cause.NO_BROKER);
    }
    return anyObstacle(moment);
  }

  private Cause onRoute(RecordBatch batch, Moment moment) {
    if (moment.timeUs < bootstrappedUs) {
      moment.endBy(bootstrappedUs);
      return whileBootstrapping(moment);
    }
    TopicPartition partition = batch.partition();
    // A request that is on its way stays with its broker, whatever the client learns meanwhile.
    Cause first =
        at(cluster.placement(partition, knowledge.at(batch.dueUs(0)).version()).leader(), moment);
    if (first.reason() == WaitReason.UNANSWERED || first.reason() == WaitReason.SLOW_ANSWER) {
      return first;
    }
    Knowledge known = knowledge.at(moment);
    ClusterHistory.Placement truth = cluster.placement(partition, moment);
    int believed = cluster.placement(partition, known.version()).leader();
    Cause link = at(believed, moment);
    if (link.isKnown() && cluster.hasMoved(believed, known.version(), moment)) {
      return new Cause(WaitReason.OLD_ADDRESS, believed);
    } else if (truth.state() == null) {
      return whileBootstrapping(moment);
    }
    return believed == truth.leader() ? link : whileMisrouted(believed, link, known, truth, moment);
  }

  private Cause whileBootstrapping(Moment moment) {
    List<Integer> bootstrap = fleet.bootstrap();
    if (bootstrap.stream().allMatch(id -> cluster.servers.isSilent(id, host, moment))) {
      return new Cause(WaitReason.NO_BOOTSTRAP, bootstrap.get(0));
    }
    Cause cause = anyObstacle(moment);
    return cause.isKnown() ? cause : new Cause(WaitReason.REFRESH, Cause.NO_BROKER);
  }

  /** A client that starts needs metadata and a producer id, from whichever broker it has picked. */
  private Cause anyObstacle(Moment moment) {
    return obstacles.values().stream()
        .map(history -> history.at(moment))
        .filter(Cause::isKnown)
        .findFirst()
        .orElse(Cause.UNKNOWN);
  }

  /** The partition has a leader that could serve it, and the client has not been told which. */
  private Cause whileMisrouted(
      int believed, Cause link, Knowledge known, ClusterHistory.Placement truth, Moment moment) {
    moment.endBy(moment.timeUs < refreshSinceUs ? refreshSinceUs : Micros.NEVER);
    Cause refresh =
        moment.timeUs < refreshSinceUs
            ? at(key(WaitScope.REFRESH), moment)
            : new Cause(WaitReason.UNANSWERED, refreshBroker);
    if (refresh.isKnown()) {
      return refresh;
    } else if (known.staleBroker() != Cause.NO_BROKER
        && cluster.servers.cachedVersion(known.staleBroker(), moment) < truth.leaderVersion()
        && link.reason() != WaitReason.CONNECTING) {
      return new Cause(WaitReason.STALE_METADATA, known.staleBroker());
    } else if (link.isKnown() || believed == Cause.NO_BROKER) {
      return link.isKnown() ? link : new Cause(WaitReason.REFRESH, believed);
    }
    // Its connection to the old leader is open. What that does tells why no refresh is asked for.
    if (cluster.servers.isSilent(believed, host, moment)) {
      return new Cause(WaitReason.UNANSWERED, believed);
    }
    boolean refuses = cluster.servers.cachedVersion(believed, moment) >= truth.leaderVersion();
    return new Cause(refuses ? WaitReason.REFRESH : WaitReason.OLD_LEADER, believed);
  }

  private static int key(WaitScope scope) {
    return Cause.NO_BROKER - 1 - scope.ordinal();
  }

  private Cause at(int key, Moment moment) {
    History<Cause> history = obstacles.get(key);
    return history == null ? Cause.UNKNOWN : history.at(moment);
  }
}
