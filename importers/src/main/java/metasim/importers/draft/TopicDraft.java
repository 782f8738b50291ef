package metasim.importers.draft;

import java.util.List;
import java.util.Map;
import metasim.importers.facts.Sourced;
import metasim.importers.facts.TopicFacts;

/**
 * One of the scenario's {@code topics}.
 *
 * @param layout every partition in order, or empty if the replicas are to be spread evenly
 */
record TopicDraft(
    Sourced<String> name,
    Sourced<Integer> partitions,
    Sourced<Integer> replicas,
    Sourced<List<TopicFacts.Partition>> layout,
    Map<String, Sourced<String>> config) {

  List<Integer> leaders() {
    return layout.value().stream().map(TopicFacts.Partition::leader).toList();
  }

  void write(YamlWriter yaml) {
    yaml.value("  - name", name.with(YamlWriter.name(name.value())));
    yaml.value("    partitions", partitions);
    yaml.value("    replicas", replicas);
    if (!layout.value().isEmpty()) {
      yaml.list(
          "    assignment",
          layout.value().stream().map(TopicFacts.Partition::replicas).toList(),
          layout.source());
      yaml.list("    leaders", leaders(), layout.source());
    }
    yaml.config("    ", config);
  }
}
