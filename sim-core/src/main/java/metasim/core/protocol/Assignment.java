package metasim.core.protocol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;

/** Which member of a group reads which partitions. */
public final class Assignment {
  public static final Assignment NONE = new Assignment(Map.of(), Map.of());

  private final Map<String, List<TopicPartition>> byMember;
  private final Map<Topic, Integer> partitionCounts;

  private Assignment(
      Map<String, List<TopicPartition>> byMember, Map<Topic, Integer> partitionCounts) {
    this.byMember = byMember;
    this.partitionCounts = partitionCounts;
  }

  /** Kafka's RangeAssignor: each topic is cut into one run of partitions for each subscriber. */
  public static Assignment range(List<Subscription> members, ToIntFunction<Topic> partitionCount) {
    Map<Topic, List<String>> subscribers = new LinkedHashMap<>();
    for (Subscription member : members) {
      for (Topic topic : member.topics()) {
        subscribers.computeIfAbsent(topic, unused -> new ArrayList<>()).add(member.memberId());
      }
    }
    Assignment assignment = new Assignment(new HashMap<>(), new LinkedHashMap<>());
    subscribers.forEach(
        (topic, ids) -> assignment.assignRanges(topic, partitionCount.applyAsInt(topic), ids));
    return assignment;
  }

  public List<TopicPartition> of(String memberId) {
    return byMember.getOrDefault(memberId, List.of());
  }

  /** All that any member subscribes to. */
  public List<Topic> topics() {
    return List.copyOf(partitionCounts.keySet());
  }

  /** Whether each topic still has as many partitions as when the assignment was made. */
  public boolean fits(ToIntFunction<Topic> partitionCount) {
    return partitionCounts.entrySet().stream()
        .allMatch(assigned -> partitionCount.applyAsInt(assigned.getKey()) == assigned.getValue());
  }

  private void assignRanges(Topic topic, int partitions, List<String> memberIds) {
    partitionCounts.put(topic, partitions);
    int next = 0;
    for (int rank = 0; next < partitions; rank++) {
      int share = partitions / memberIds.size() + (rank < partitions % memberIds.size() ? 1 : 0);
      List<TopicPartition> own =
          byMember.computeIfAbsent(memberIds.get(rank), unused -> new ArrayList<>());
      for (int taken = 0; taken < share; taken++) {
        own.add(new TopicPartition(topic, next++));
      }
    }
  }
}
