package metasim.importers.formats;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import metasim.core.settings.Mode;
import metasim.importers.facts.BrokerFacts;
import metasim.importers.facts.Facts;
import metasim.importers.facts.NodeFacts;
import metasim.importers.facts.Sourced;

/** What one server's settings say about its cluster, whichever kind of file held them. */
record ServerSettings(Map<String, Sourced<String>> settings) {

  NodeFacts node() {
    Optional<String> roles =
        find("process.roles").map(found -> found.value().toLowerCase(Locale.ROOT));
    Integer id =
        Stream.of("node.id", "broker.id")
            .flatMap(key -> find(key).stream())
            .flatMap(found -> Values.whole(found.value()).stream())
            .filter(number -> number >= 0)
            .findFirst()
            .orElse(null);
    // With ZooKeeper, any broker may be the controller.
    return new NodeFacts(
        id,
        roles.map(text -> text.contains("broker") || !text.contains("controller")).orElse(true),
        roles.map(text -> text.contains("controller")).orElse(true),
        settings);
  }

  Optional<Sourced<Mode>> mode() {
    return find("process.roles")
        .map(roles -> roles.with(Mode.KRAFT))
        .or(() -> find("zookeeper.connect").map(servers -> servers.with(Mode.ZOOKEEPER)));
  }

  Optional<Sourced<Integer>> voters() {
    return find("controller.quorum.voters")
        .or(() -> find("controller.quorum.bootstrap.servers"))
        .filter(voters -> !voters.value().contains("$"))
        .map(voters -> voters.with(Values.list(voters.value()).size()));
  }

  /** Adds all but the broker's id, since only the caller knows whether there are others. */
  void addTo(Facts facts) {
    facts.nodes.add(node());
    mode().ifPresent(facts.modes::add);
    voters().ifPresent(facts.controllers::add);
  }

  /** For a file that describes this server alone. */
  void addAloneTo(Facts facts, String source) {
    addTo(facts);
    Integer id = node().id();
    if (id != null && node().broker()) {
      facts.brokers.add(
          new BrokerFacts(new TreeSet<>(Set.of(id)), BrokerFacts.Extent.SOME, source));
    }
  }

  private Optional<Sourced<String>> find(String key) {
    return Optional.ofNullable(settings.get(key))
        .filter(found -> !Values.list(found.value()).isEmpty());
  }
}
