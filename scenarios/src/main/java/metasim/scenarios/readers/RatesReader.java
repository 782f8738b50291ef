package metasim.scenarios.readers;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.Role;
import metasim.scenarios.Limits;
import metasim.scenarios.keys.FleetKeys;
import metasim.scenarios.keys.Key;
import metasim.scenarios.tree.Node;
import metasim.scenarios.values.BadValue;
import metasim.scenarios.values.Spelling;
import metasim.scenarios.values.Types;
import metasim.scenarios.values.ValueType;

/** Reads a fleet's {@code rates}. */
final class RatesReader {
  private static final ValueType<Double> RATE = Types.amount(Limits.RECORDS_PER_SECOND);

  private RatesReader() {}

  /**
   * Records/s by topic, in the order written; empty without the key. A topic with a rate of 0 is
   * left out unless all are, as a client knows nothing of a topic that it never writes to.
   */
  static Map<String, Double> read(Fields fields, ClientProfile profile, Set<String> knownTopics) {
    if (!fields.has(FleetKeys.RATES) || !fitsTheFleet(fields, profile)) {
      return Map.of();
    }
    Map<String, Double> rates = new LinkedHashMap<>();
    ObjectNode resolved = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, Node> entry : fields.node(FleetKeys.RATES).entries().entrySet()) {
      String topic = entry.getKey();
      try {
        requireKnown(topic, knownTopics);
        double rate = RATE.read(entry.getValue());
        rates.put(topic, rate);
        resolved.set(topic, RATE.write(rate));
      } catch (BadValue e) {
        String path = fields.pathOf(FleetKeys.RATES.name() + "." + topic);
        fields.problems().add(e.at(entry.getValue().origin(), path));
      }
    }
    fields.keepJson(FleetKeys.RATES, resolved);
    double sum = rates.values().stream().mapToDouble(Double::doubleValue).sum();
    if (sum > Limits.RECORDS_PER_SECOND) {
      fields.error(
          FleetKeys.RATES,
          "add up to more than the limit of " + Limits.RECORDS_PER_SECOND,
          "give each client's records/s, not the fleet's");
    }
    rates.values().removeIf(rate -> rate == 0 && sum > 0);
    return rates;
  }

  private static boolean fitsTheFleet(Fields fields, ClientProfile profile) {
    if (profile.role() != Role.PRODUCER) {
      fields.error(FleetKeys.RATES, "is only for producers", "list what it reads under topics");
      return false;
    }
    if (fields.node(FleetKeys.RATES).entries().isEmpty()) {
      fields.error(
          FleetKeys.RATES,
          "must give a number for each topic",
          "write it as {orders: 40, audit: 0.5}");
      return false;
    }
    for (Key<?> other : List.of(FleetKeys.RATE, FleetKeys.TOPICS, FleetKeys.TOPICS_PER_CLIENT)) {
      if (fields.has(other)) {
        fields.error(
            other,
            "cannot stand beside rates, which gives each client's topics and their rates",
            "remove one of the two, or change rates.TOPIC");
      }
    }
    return true;
  }

  private static void requireKnown(String topic, Set<String> knownTopics) {
    if (!knownTopics.contains(topic)) {
      throw new BadValue(
          "there is no topic '" + topic + "'",
          Spelling.nearest(topic, knownTopics)
              .map(Spelling::didYouMean)
              .orElse("name each topic in full, and declare it under topics"));
    }
  }
}
