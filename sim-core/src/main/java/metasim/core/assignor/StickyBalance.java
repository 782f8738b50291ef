package metasim.core.assignor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;

/**
 * A sticky assignment that follows a group's changes. Where all members want the same topics, their
 * shares differ by at most one partition, as few move as can, and a change costs only its moves.
 * Otherwise partitions move until no member can take one from another that has two more.
 */
public final class StickyBalance {
  private static final Comparator<Share> BY_SIZE =
      Comparator.<Share>comparingInt(share -> share.partitions.size())
          .thenComparingInt(share -> share.rank);

  /**
   * Kafka's assignors do not know which partition a member got last, and neither does this order.
   */
  private static final Comparator<TopicPartition> BY_NUMBER =
      Comparator.comparingInt(TopicPartition::partition).thenComparing(each -> each.topic().name());

  private static final class Share {
    final int rank;
    final Set<Topic> topics;
    final NavigableSet<TopicPartition> partitions = new TreeSet<>(BY_NUMBER);

    Share(int rank, List<Topic> topics) {
      this.rank = rank;
      this.topics = new HashSet<>(topics);
    }
  }

  private final Map<String, Share> shares = new HashMap<>();
  private final NavigableSet<Share> bySize = new TreeSet<>(BY_SIZE);
  private final List<TopicPartition> free = new ArrayList<>();
  private Map<Topic, Integer> counts = Map.of();
  private int ranksGiven;

  /** Nobody else may have what it owns. It gets nothing more until the next rebalance. */
  public void add(String member, List<Topic> topics, List<TopicPartition> owned) {
    Share share = new Share(ranksGiven++, topics);
    owned.stream()
        .filter(each -> share.topics.contains(each.topic()))
        .forEach(share.partitions::add);
    shares.put(member, share);
    bySize.add(share);
    if (!owned.isEmpty()) {
      counts = Map.of();
    }
  }

  public void remove(String member) {
    Share share = requireNonNull(shares.remove(member));
    bySize.remove(share);
    free.addAll(share.partitions);
  }

  public List<TopicPartition> of(String member) {
    return List.copyOf(requireNonNull(shares.get(member)).partitions);
  }

  /** The counts are those of all topics that any member wants, and must not change afterwards. */
  public void rebalance(Map<Topic, Integer> partitionCounts) {
    if (!partitionCounts.equals(counts)) {
      counts = partitionCounts;
      findFree();
    }
    free.removeIf(this::giveAway);
    NavigableSet<Share> takers = new TreeSet<>(BY_SIZE);
    for (Share share : bySize) {
      if (!isShortOf(share, bySize.last())) {
        break;
      }
      takers.add(share);
    }
    while (!takers.isEmpty()) {
      takeOne(requireNonNull(takers.pollFirst()), takers);
    }
  }

  private void findFree() {
    Set<TopicPartition> owned = new HashSet<>();
    List<Share> all = List.copyOf(bySize);
    bySize.clear();
    for (Share share : all) {
      share.partitions.removeIf(each -> each.partition() >= counts.getOrDefault(each.topic(), 0));
      owned.addAll(share.partitions);
      bySize.add(share);
    }
    free.clear();
    counts.forEach(
        (topic, count) ->
            IntStream.range(0, count)
                .mapToObj(index -> topic.partition(index))
                .filter(partition -> !owned.contains(partition))
                .forEach(free::add));
  }

  private boolean giveAway(TopicPartition partition) {
    for (Share share : bySize) {
      if (share.topics.contains(partition.topic())) {
        give(share, partition);
        return true;
      }
    }
    return false;
  }

  /** From the largest share that has one for it. After that, both may want another. */
  private void takeOne(Share taker, Set<Share> takers) {
    for (Share giver : bySize.descendingSet()) {
      if (!isShortOf(taker, giver)) {
        return;
      }
      for (TopicPartition partition : giver.partitions.descendingSet()) {
        if (taker.topics.contains(partition.topic())) {
          bySize.remove(giver);
          takers.remove(giver);
          giver.partitions.remove(partition);
          give(taker, partition);
          bySize.add(giver);
          takers.addAll(List.of(taker, giver));
          return;
        }
      }
    }
  }

  private void give(Share share, TopicPartition partition) {
    bySize.remove(share);
    share.partitions.add(partition);
    bySize.add(share);
  }

  private static boolean isShortOf(Share share, Share other) {
    return share.partitions.size() + 1 < other.partitions.size();
  }
}
