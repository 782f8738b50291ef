package metasim.core.assignor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Assignment;
import metasim.core.protocol.Subscription;
import metasim.core.settings.Membership;

/** Kafka's assignors. Where those sort members by their random ids, these keep the given order. */
public final class Assignors {
  private Assignors() {}

  public static Assignment assign(
      Membership rules, List<Subscription> members, ToIntFunction<Topic> partitionCount) {
    Map<Topic, List<Integer>> subscribers = new LinkedHashMap<>();
    Map<String, List<TopicPartition>> byMember = new LinkedHashMap<>();
    for (Subscription member : members) {
      for (Topic topic : member.topics()) {
        subscribers.computeIfAbsent(topic, unused -> new ArrayList<>()).add(byMember.size());
      }
      byMember.put(member.key(), new ArrayList<>());
    }
    Map<Topic, Integer> counts = new LinkedHashMap<>();
    subscribers.keySet().forEach(topic -> counts.put(topic, partitionCount.applyAsInt(topic)));
    List<List<TopicPartition>> shares = List.copyOf(byMember.values());
    switch (rules.assignor()) {
      case RANGE ->
          counts.forEach(
              (topic, count) ->
                  range(topic, count, requireNonNull(subscribers.get(topic)), shares));
      case ROUND_ROBIN -> roundRobin(counts, subscribers, shares);
      case STICKY -> sticky(members, counts, rules.protocol(), shares);
    }
    return new Assignment(byMember, counts);
  }

  /** RangeAssignor cuts each topic into one run of partitions for each subscriber. */
  private static void range(
      Topic topic, int partitions, List<Integer> subscribers, List<List<TopicPartition>> shares) {
    int next = 0;
    for (int rank = 0; next < partitions; rank++) {
      int share =
          partitions / subscribers.size() + (rank < partitions % subscribers.size() ? 1 : 0);
      for (int taken = 0; taken < share; taken++) {
        shares.get(subscribers.get(rank)).add(topic.partition(next++));
      }
    }
  }

  /** RoundRobinAssignor deals all topics in one round, and passes over those who want none. */
  private static void roundRobin(
      Map<Topic, Integer> counts,
      Map<Topic, List<Integer>> subscribers,
      List<List<TopicPartition>> shares) {
    int nextMember = 0;
    for (Topic topic :
        counts.keySet().stream().sorted(Comparator.comparing(Topic::name)).toList()) {
      List<Integer> takers = requireNonNull(subscribers.get(topic));
      int found = Collections.binarySearch(takers, nextMember);
      int first = found < 0 ? -found - 1 : found;
      for (int partition = 0; partition < requireNonNull(counts.get(topic)); partition++) {
        int member = takers.get((first + partition) % takers.size());
        shares.get(member).add(topic.partition(partition));
        nextMember = member + 1;
      }
    }
  }

  /**
   * Of two members that claim a partition, the later generation has it. CooperativeStickyAssignor
   * gives a partition that changes its owner to nobody, so that the owner first gives it up.
   */
  private static void sticky(
      List<Subscription> members,
      Map<Topic, Integer> counts,
      Membership.Protocol protocol,
      List<List<TopicPartition>> shares) {
    Map<TopicPartition, Subscription> owners = new HashMap<>();
    for (Subscription member : members) {
      for (TopicPartition partition : member.owned()) {
        owners.merge(
            partition, member, (one, other) -> other.generation() > one.generation() ? other : one);
      }
    }
    StickyBalance balance = new StickyBalance();
    for (Subscription member : members) {
      balance.add(
          member.key(),
          member.topics(),
          member.owned().stream().filter(each -> member.equals(owners.get(each))).toList());
    }
    balance.rebalance(counts);
    for (int index = 0; index < members.size(); index++) {
      Subscription member = members.get(index);
      for (TopicPartition partition : balance.of(member.key())) {
        if (protocol != Membership.Protocol.COOPERATIVE
            || owners.getOrDefault(partition, member).equals(member)) {
          shares.get(index).add(partition);
        }
      }
    }
  }
}
