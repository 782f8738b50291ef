package metasim.scenarios.readers;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Weights;
import metasim.scenarios.keys.TopicKeys;
import metasim.scenarios.values.BadValue;

/**
 * Reads the topics' {@code weights}. They describe the producers' keys, so they go to the fleets,
 * and outlast a topic that is deleted.
 */
final class WeightsReader {
  private final Map<String, Weights> byTopic = new HashMap<>();
  private final Map<Fields, List<String>> entries = new LinkedHashMap<>();

  void read(Fields fields, List<String> topics, int partitions) {
    Weights weights =
        fields
            .find(TopicKeys.WEIGHTS)
            .flatMap(amounts -> fields.attempt(TopicKeys.WEIGHTS, () -> of(amounts, partitions)))
            .orElse(Weights.EVEN);
    for (String topic : topics) {
      Weights earlier = byTopic.putIfAbsent(topic, weights);
      if (earlier != null && !weights.isEven() && !weights.equals(earlier)) {
        fields.error(
            TopicKeys.WEIGHTS,
            "differs from that of the earlier topic '" + topic + "', whose keys producers keep",
            "give weights only where the topic is first declared");
      }
    }
    if (!weights.isEven()) {
      entries.put(fields, topics);
    }
  }

  /** Those of the topics that have weights. */
  Map<String, Weights> of(List<String> topics) {
    Map<String, Weights> weighted = new HashMap<>();
    topics.forEach(topic -> weighted.put(topic, byTopic.getOrDefault(topic, Weights.EVEN)));
    weighted.values().removeIf(Weights::isEven);
    return Map.copyOf(weighted);
  }

  private static Weights of(List<Double> amounts, int partitions) {
    if (amounts.size() != partitions) {
      throw new BadValue(
          "lists " + amounts.size() + " weights, but the topic has " + partitions + " partitions",
          "give one for each");
    }
    if (amounts.stream().allMatch(amount -> amount == 0)) {
      throw new BadValue(
          "are all 0, so a keyed record has nowhere to go",
          "raise one, or remove weights for an even spread");
    }
    return Weights.of(amounts);
  }

  void warnOfUnused(List<FleetSpec> fleets) {
    Set<String> used = new HashSet<>();
    fleets.forEach(fleet -> used.addAll(fleet.keyWeights().keySet()));
    entries.forEach(
        (fields, topics) -> {
          if (topics.stream().noneMatch(used::contains)) {
            fields.warn(
                TopicKeys.WEIGHTS,
                "has no effect, as no producer picks this topic's partitions by key",
                "have a fleet with keyed: true write to it, or remove weights");
          }
        });
  }
}
