package metasim.reports.content.outage;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import metasim.core.model.WaitReason;
import metasim.core.result.Milestone;
import metasim.core.settings.ClientLibrary;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Role;
import metasim.core.settings.Setting;
import metasim.reports.content.common.Setup;
import metasim.reports.content.common.Setup.Fleet;
import metasim.reports.content.outage.Breakdown.Phase;
import metasim.reports.page.Text;

/** Names the settings that govern each step of a breakdown, in the mode and library at hand. */
public final class Governors {
  /** Ample time for a record to get from its producer to a consumer that is fetching. */
  private static final double DELIVERY_MS = 100;

  /** With jitter, a wait can be this share of its setting. */
  private static final double NEARLY = 0.8;

  /** In records/s from each client. */
  private static final double RARE_RATE = 1;

  private static final List<String> ACKS =
      List.of("acks", "request.required.acks", "Producer.RequiredAcks");

  private final Setup setup;
  private final Breakdown breakdown;

  public Governors(Setup setup, Breakdown breakdown) {
    this.setup = setup;
    this.breakdown = breakdown;
  }

  /** A setting with its value or, where none decides, what does. */
  public Text of(Phase phase) {
    boolean kraft = setup.mode() == Mode.KRAFT;
    return switch (phase.step()) {
      case DETECT_CONTROLLER -> kraft ? cluster("controller.quorum.fetch.timeout.ms") : session();
      case ELECT ->
          kraft
              ? Text.of(
                  "the vote, the log's replay and, if the vote splits, {}",
                  cluster("controller.quorum.election.timeout.ms"))
              : Text.of(
                  "the number of partitions to reload and {}",
                  cluster("zookeeper.max.in.flight.requests"));
      case DETECT_BROKER -> session();
      case NEXT_EVENT -> nextEvent(phase);
      case REJOIN -> Text.of("the broker's start-up and registration");
      case COMMIT ->
          kraft
              ? cluster("controller.quorum.append.linger.ms")
              : Text.of("the number of partitions, at one ZooKeeper write each");
      case APPLY -> Text.of("{} is the slowest, which no Kafka setting changes", phase.closer());
      case STUCK ->
          Text.of("no Kafka setting ends this, since lag alone never gets a broker fenced");
      case CLIENTS -> Text.join("; ", List.of(clients(), followers(phase)));
      case SHORT_STALLS ->
          sendsRarely()
              ? Text.of(
                  "clients that send rarely meet an old route only when they next send, which no backoff brings forward")
              : Text.of(
                  "no record waited nearly this long, so no one backoff or timeout explains it");
      case LEADERLESS ->
          Text.of(
              "brokers still report it when the run ends, and no client setting gives it a leader");
      case STRANDED -> Text.join("; ", List.of(stranded(), bootstrap()));
      case NO_NEW_LEADERS ->
          endsWithinSession(phase)
              ? Text.of("the fault itself, since leaders move only after {}", session())
              : Text.of("the fault itself, and then {}", clients());
    };
  }

  /** Whether the fleet that recovered last sends so little that it learns of a change late. */
  public boolean sendsRarely() {
    return lastToRecover()
        .filter(fleet -> fleet.role() == Role.PRODUCER && setup.rate(fleet) < RARE_RATE)
        .isPresent();
  }

  /** A timeout can outlast a run. That a backoff does is too rare to assume. */
  private Text stranded() {
    boolean timedOut =
        lastToRecover()
            .flatMap(fleet -> fleet.profile().filter(profile -> timedOut(fleet, profile)))
            .isPresent();
    return timedOut
        ? clients()
        : Text.of("the cause is not known, but `metasim trace` tells a client's story");
  }

  private boolean timedOut(Fleet fleet, ClientProfile profile) {
    return setup.hasSilentFault()
        && timeouts(profile).stream()
            .anyMatch(key -> breakdown.lengthMs() >= NEARLY * millis(fleet.scope(), key));
  }

  private Text nextEvent(Phase phase) {
    return breakdown.applied().isEmpty() && endsWithinSession(phase)
        ? Text.of("{}, too soon for {} to move any leader", phase.closer(), cluster(sessionKey()))
        : Text.plain(phase.closer());
  }

  private String sessionKey() {
    return setup.mode() == Mode.KRAFT
        ? "broker.session.timeout.ms"
        : "zookeeper.session.timeout.ms";
  }

  private Text session() {
    return setup.mode() == Mode.KRAFT
        ? cluster(sessionKey())
        : Text.of("{}, up to ZooKeeper's next tick", cluster(sessionKey()));
  }

  /** Whether a server was lost, but not for long enough to be given up. */
  private boolean endsWithinSession(Phase phase) {
    return setup.losesServer() && phase.lengthMs() <= millis(Setup.CLUSTER, sessionKey());
  }

  private Text cluster(String key) {
    return setting(Setup.CLUSTER, key).orElse(Text.code(key));
  }

  private Optional<Text> setting(String scope, String key) {
    return setup.setting(scope, key).map(value -> Text.code(key + "=" + value));
  }

  /** The settings of the fleet that recovered last, since it decides when the wait ends. */
  private Text clients() {
    Optional<Fleet> last = lastToRecover();
    return last.flatMap(fleet -> fleet.profile().map(profile -> settings(fleet, profile)))
        .orElse(Text.of("the clients' backoffs and timeouts"));
  }

  /** Consumers that recover just after a producer were only waiting for its records. */
  private Optional<Fleet> lastToRecover() {
    Stream<String> last =
        breakdown.stranded().isEmpty()
            ? breakdown.recovered().stream()
                .filter(fleet -> fleet.timeMs() >= breakdown.endMs() - DELIVERY_MS)
                .sorted(Comparator.comparingDouble(Milestone::timeMs).reversed())
                .map(Milestone::subject)
            : breakdown.stranded().stream();
    return last.flatMap(name -> setup.fleet(name).stream())
        .min(Comparator.comparing(fleet -> fleet.role() == Role.CONSUMER));
  }

  private Text settings(Fleet fleet, ClientProfile profile) {
    List<Text> settings =
        (timedOut(fleet, profile)
                ? timeouts(profile)
                : governing(
                    profile,
                    WaitReason.RETRY_BACKOFF,
                    WaitReason.RECONNECT_BACKOFF,
                    WaitReason.REFRESH))
            .stream().flatMap(key -> setting(fleet.scope(), key).stream()).toList();
    return setup.fleets().size() > 1
        ? Text.of("{} in fleet {}", Text.list(settings), fleet.name())
        : Text.list(settings);
  }

  /** A new leader acknowledges {@code acks=all} only once its followers have found it. */
  private Text followers(Phase phase) {
    String key = "replica.fetch.backoff.ms";
    boolean acksAll =
        lastToRecover().stream()
            .flatMap(
                fleet -> ACKS.stream().flatMap(acks -> setup.setting(fleet.scope(), acks).stream()))
            .anyMatch(acks -> acks.equals("all") || acks.equals("-1"));

    boolean longEnough = phase.lengthMs() >= NEARLY * millis(Setup.CLUSTER, key);
    return acksAll && longEnough && setup.brokers() > 1 && !setup.hasSilentFault()
        ? Text.of("with `acks=all`, also the followers' {}", cluster(key))
        : Text.EMPTY;
  }

  private Text bootstrap() {
    Optional<Fleet> fleet = lastToRecover();
    boolean java =
        fleet
            .flatMap(Fleet::profile)
            .filter(profile -> profile.library().has(ClientLibrary.Feature.SHIPS_WITH_KAFKA))
            .isPresent();
    return fleet
        .flatMap(last -> setting(last.scope(), "metadata.recovery.strategy"))
        .map(
            strategy ->
                Text.of("if they know no live broker, `bootstrap.servers` and {}", strategy))
        .orElse(java ? Text.of("this version never goes back to `bootstrap.servers`") : Text.EMPTY);
  }

  /** NaN if there is no such setting. */
  private double millis(String scope, String key) {
    return setup
        .setting(scope, key)
        .filter(value -> value.matches("\\d+"))
        .map(Double::valueOf)
        .orElse(Double.NaN);
  }

  /** What ends a wait on a server that does not answer. */
  private static List<String> timeouts(ClientProfile profile) {
    return governing(profile, WaitReason.UNANSWERED, WaitReason.CONNECTING);
  }

  private static List<String> governing(ClientProfile profile, WaitReason... reasons) {
    return Stream.of(reasons)
        .flatMap(reason -> profile.library().governing(reason, profile.role()).stream())
        .map(Setting::name)
        .distinct()
        .toList();
  }
}
