package metasim.core.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Deals replicas so that those of one partition are in different racks, if any, as KIP-36 does. */
public final class RackPlacement {
  private final Map<Integer, String> rackOf = new HashMap<>();
  private final List<Integer> order;
  private final int rackCount;
  private final boolean hasRacks;

  /** A broker in no rack counts as a rack of its own. */
  public RackPlacement(ClusterSpec cluster) {
    hasRacks = !cluster.racks().isEmpty();
    Map<Integer, Integer> positionInRack = new HashMap<>();
    cluster.brokers().forEach(id -> rackOf.put(id, "broker-" + id));
    cluster
        .racks()
        .forEach(
            (rack, brokers) -> {
              for (int position = 0; position < brokers.size(); position++) {
                rackOf.put(brokers.get(position), rack);
                positionInRack.put(brokers.get(position), position);
              }
            });
    order =
        cluster.brokers().stream()
            .sorted(
                Comparator.<Integer>comparingInt(id -> positionInRack.getOrDefault(id, 0))
                    .thenComparing(id -> hasRacks ? requireNonNull(rackOf.get(id)) : ""))
            .toList();
    rackCount = new HashSet<>(rackOf.values()).size();
  }

  /** The replicas that the partition at this index gets if they are rotated to suit a leader. */
  public List<Integer> ledBy(int leader, int index, int replicas) {
    return deal(index - index % order.size() + order.indexOf(leader), 1, replicas).get(0);
  }

  public List<List<Integer>> deal(int firstIndex, int partitions, int replicas) {
    if (!hasRacks) {
      return TopicSpec.deal(order, firstIndex, partitions, replicas);
    }
    return IntStream.range(firstIndex, firstIndex + partitions)
        .mapToObj(index -> place(index, replicas))
        .toList();
  }

  /**
   * Followers start further along in each round, so that a broker's leaders scatter when it dies.
   */
  private List<Integer> place(int index, int replicas) {
    Set<Integer> chosen = new LinkedHashSet<>();
    Set<String> racks = new HashSet<>();
    int leader = order.get(index % order.size());
    chosen.add(leader);
    racks.add(requireNonNull(rackOf.get(leader)));
    for (int next = index + 1 + index / order.size(); chosen.size() < replicas; next++) {
      int candidate = order.get(next % order.size());
      if (racks.add(requireNonNull(rackOf.get(candidate))) || racks.size() == rackCount) {
        chosen.add(candidate);
      }
    }
    return List.copyOf(chosen);
  }
}
