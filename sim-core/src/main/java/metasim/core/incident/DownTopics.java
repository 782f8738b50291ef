package metasim.core.incident;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import metasim.core.kernel.Micros;
import metasim.core.model.WaitReason;
import metasim.core.result.DownTopic;
import metasim.core.scenario.ClusterSpec;

/** The partitions on which records waited or failed for want of a replica, by topic. */
public final class DownTopics {
  private final Map<Key, Entry> topics = new LinkedHashMap<>();

  private record Key(String topic, WaitReason reason) {}

  private record Entry(
      int replicas,
      int minIsr,
      Map<Integer, Long> longestUs,
      Set<Integer> brokers,
      Set<String> fleets) {}

  void add(
      Wait wait, ClusterHistory.Placement placement, List<Integer> downReplicas, String fleet) {
    int replicas = placement.state() == null ? 0 : placement.state().replicas().size();
    Entry entry =
        topics.computeIfAbsent(
            new Key(wait.partition().topic().name(), wait.cause().reason()),
            unused ->
                new Entry(
                    replicas,
                    placement.minIsr(),
                    new TreeMap<>(),
                    new TreeSet<>(),
                    new TreeSet<>()));
    entry.longestUs().merge(wait.partition().partition(), wait.lengthUs(), Math::max);
    entry.brokers().addAll(downReplicas);
    entry.fleets().add(fleet);
  }

  public List<DownTopic> all(ClusterSpec cluster) {
    List<DownTopic> all = new ArrayList<>();
    topics.forEach(
        (key, entry) ->
            all.add(
                new DownTopic(
                    key.topic(),
                    key.reason(),
                    entry.longestUs().keySet().stream().filter(index -> index >= 0).toList(),
                    entry.replicas(),
                    entry.minIsr(),
                    WaitTotals.labels(entry.brokers()),
                    cluster.rackOfAll(entry.brokers()),
                    Micros.toMillis(Collections.max(entry.longestUs().values())),
                    List.copyOf(entry.fleets()))));
    all.sort(Comparator.comparingDouble(DownTopic::longestMs).reversed());
    return all;
  }
}
