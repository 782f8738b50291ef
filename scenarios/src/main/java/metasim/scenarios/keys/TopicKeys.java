package metasim.scenarios.keys;

import java.util.List;
import metasim.scenarios.Limits;
import metasim.scenarios.tree.Node;
import metasim.scenarios.values.KafkaTypes;
import metasim.scenarios.values.Types;

/** The keys of a topic. */
public final class TopicKeys {
  public static final Section SECTION = new Section("topic");

  public static final Key<String> NAME = SECTION.required("name", Types.NAME, "The topic's name.");
  public static final Key<Integer> COUNT =
      SECTION.optional(
          "count",
          Types.whole(1, Limits.TOPICS),
          "Makes this many topics, named NAME-1 and so on.");
  public static final Key<Integer> PARTITIONS =
      SECTION.optional(
          "partitions",
          Types.whole(1, Limits.PARTITIONS),
          "By default, as in the assignment; else the cluster's num.partitions.");
  public static final Key<Integer> REPLICAS =
      SECTION.optional(
          "replicas",
          Types.whole(1, Limits.BROKERS),
          "By default, as in the assignment; else the cluster's default.replication.factor.");
  public static final Key<List<List<Integer>>> ASSIGNMENT =
      SECTION.optional(
          "assignment",
          Types.listOf(KafkaTypes.BROKER_LIST, "list of lists of brokers"),
          "Each partition's replicas, the preferred leader first. By default, they are dealt round-robin.");
  public static final Key<List<Integer>> LEADERS =
      SECTION.optional(
          "leaders",
          KafkaTypes.LEADERS,
          "Each partition's leader at the start; -1 is none. By default, the preferred one.");
  public static final Key<List<Double>> WEIGHTS =
      SECTION.optional(
          "weights",
          Types.listOf(Types.amount(Long.MAX_VALUE), "list of numbers"),
          "Each partition's share of keyed records, in any unit. By default, they are even.");
  public static final Key<Node> CONFIG =
      ConfigKeys.config(
          SECTION, "topic-config", "The topic's own settings, which win over the cluster's.");

  private TopicKeys() {}
}
