package metasim.reports.content.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import metasim.core.Libraries;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Role;
import metasim.studies.result.EffectiveSetting;
import metasim.studies.result.StudyResult;

/** What was simulated, as the resolved scenario and the effective settings of a result tell it. */
public final class Setup {
  public static final String CLUSTER = "cluster";
  public static final String FLEETS = "fleets.";

  /** Events after which connections stay open and nothing answers. */
  private static final List<String> SILENT_EVENTS =
      List.of("pause", "vanish", "lose-rack", "partition", "replace");

  private static final List<String> LOSING_EVENTS =
      List.of("crash", "pause", "vanish", "lose-rack", "replace");

  private final StudyResult result;
  private final JsonNode cluster;

  /** A fleet. {@code client} is spelt as in a scenario, such as {@code java-3.5}. */
  public record Fleet(String name, String client, Role role, int count) {
    public Optional<ClientProfile> profile() {
      return Libraries.parse(client, role);
    }

    public String scope() {
      return FLEETS + name;
    }
  }

  public Setup(StudyResult result) {
    this.result = result;
    this.cluster = result.scenario().path(CLUSTER);
  }

  public Mode mode() {
    return modeOf(cluster.path("mode").asText());
  }

  static Mode modeOf(String text) {
    return text.equalsIgnoreCase(Mode.ZOOKEEPER.name()) ? Mode.ZOOKEEPER : Mode.KRAFT;
  }

  String version() {
    return cluster.path("version").asText();
  }

  public int brokers() {
    JsonNode brokers = cluster.path("brokers");
    return brokers.isArray() ? brokers.size() : brokers.asInt();
  }

  public List<Fleet> fleets() {
    // The client is not spelt out if a variant changes the version that it follows.
    String usualClient = Libraries.JAVA.label() + "-" + version();
    return elements("fleets")
        .map(
            fleet ->
                new Fleet(
                    fleet.path("name").asText(),
                    fleet.path("client").asText(usualClient),
                    fleet.path("role").asText().equals("consumer") ? Role.CONSUMER : Role.PRODUCER,
                    fleet.path("count").asInt(1)))
        .toList();
  }

  public Optional<Fleet> fleet(String name) {
    return fleets().stream().filter(fleet -> fleet.name().equals(name)).findFirst();
  }

  /** Records/s from each client; NaN if the scenario gives no such number. */
  public double rate(Fleet fleet) {
    return elements("fleets")
        .filter(entry -> entry.path("name").asText().equals(fleet.name()))
        .mapToDouble(entry -> entry.path("rate").asDouble(Double.NaN))
        .findFirst()
        .orElse(Double.NaN);
  }

  public boolean isDisturbed() {
    return elements("events").findAny().isPresent()
        || elements("fleets").anyMatch(fleet -> fleet.hasNonNull("start"));
  }

  public boolean hasSilentFault() {
    return hasEvent(SILENT_EVENTS);
  }

  public boolean losesServer() {
    return hasEvent(LOSING_EVENTS);
  }

  private boolean hasEvent(List<String> actions) {
    return elements("events").anyMatch(event -> actions.stream().anyMatch(event::has));
  }

  /** The value in force; empty if this library or version has no such setting. */
  public Optional<String> setting(String scope, String key) {
    return result.settings().stream()
        .filter(setting -> setting.scope().equals(scope) && setting.key().equals(key))
        .map(EffectiveSetting::value)
        .findFirst();
  }

  /** The setup in a few short phrases. */
  public List<String> facts() {
    List<String> facts = new ArrayList<>();
    facts.add("Kafka " + version() + ", " + mode().title());
    facts.add(Format.count(brokers(), "broker"));
    Map<String, Integer> clients = new LinkedHashMap<>();
    fleets()
        .forEach(f -> clients.merge(f.client() + " " + f.role().label(), f.count(), Integer::sum));
    clients.forEach((kind, count) -> facts.add(Format.count(count, kind)));
    Optional.ofNullable(result.base().timeline())
        .ifPresent(timeline -> facts.add(Format.duration(timeline.durationMs()) + " simulated"));
    int seeds = result.seeds().size();
    facts.add(seeds == 1 ? "seed " + result.seeds().get(0) : "medians of " + seeds + " seeds");
    return facts;
  }

  private Stream<JsonNode> elements(String key) {
    return StreamSupport.stream(result.scenario().path(key).spliterator(), false);
  }
}
