package metasim.scenarios.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import metasim.core.scenario.ClusterSpec;
import metasim.core.scenario.RackPlacement;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Catalogue;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.ClusterTrait;
import metasim.core.settings.Config;
import metasim.core.settings.Mode;
import metasim.core.settings.Resolution;
import metasim.scenarios.Limits;
import metasim.scenarios.keys.Key;
import metasim.scenarios.keys.TopicKeys;

/** Reads topics, whether they exist at the start or an event creates them. */
final class TopicReader {
  private static final Pattern LEGAL_NAME = Pattern.compile("[a-zA-Z0-9._-]+");

  private final ClusterSpec cluster;
  private final Topology topology;
  private final ConfigReader configs;
  private final RackPlacement racks;
  private final WeightsReader weights;
  private final List<Declared<TopicSpec>> read = new ArrayList<>();
  private int topicsSoFar;
  private int partitionsSoFar;
  private long replicasSoFar;

  TopicReader(ClusterSpec cluster, Topology topology, ConfigReader configs, WeightsReader weights) {
    this.weights = weights;
    this.cluster = cluster;
    this.topology = topology;
    this.configs = configs;
    racks = new RackPlacement(cluster);
  }

  /** The topics that one entry declares. Those that are wrong have no partitions. */
  List<TopicSpec> read(Fields fields) {
    Config config =
        configs.read(
            fields,
            TopicKeys.CONFIG,
            Catalogue.TOPIC,
            cluster.profile(),
            explicit -> Resolution.topic(cluster.config(), explicit));
    List<String> names = names(fields);
    List<List<Integer>> assignment = fields.find(TopicKeys.ASSIGNMENT).orElse(List.of());
    int partitions =
        fields
            .find(TopicKeys.PARTITIONS)
            .orElse(
                assignment.isEmpty()
                    ? cluster.config().intValue(BrokerSettings.NUM_PARTITIONS)
                    : assignment.size());
    int replicas =
        fields
            .find(TopicKeys.REPLICAS)
            .orElse(
                assignment.isEmpty()
                    ? cluster.config().intValue(BrokerSettings.DEFAULT_REPLICATION_FACTOR)
                    : assignment.get(0).size());
    Optional<List<Integer>> leaders = fields.find(TopicKeys.LEADERS);
    weights.read(fields, names, partitions);
    boolean valid =
        assignment.isEmpty()
            ? canDeal(fields, replicas)
            : matches(fields, assignment, partitions, replicas);
    if (!valid
        || !admit(fields, TopicKeys.PARTITIONS, (long) names.size() * partitions, replicas)) {
      return names.stream().map(name -> new TopicSpec(name, List.of(), List.of(), config)).toList();
    }

    warnOfUncleanElection(fields, config);
    List<TopicSpec> topics = new ArrayList<>();
    int first = partitionsSoFar - names.size() * partitions;
    for (String name : names) {
      List<List<Integer>> placed =
          assignment.isEmpty()
              ? racks.deal(first + topics.size() * partitions, partitions, replicas)
              : assignment;
      leaders.ifPresent(chosen -> checkLeaders(fields, chosen, placed));
      topics.add(
          new TopicSpec(
              name,
              placed,
              leaders.orElseGet(() -> placed.stream().map(ids -> ids.get(0)).toList()),
              config));
    }
    topics.forEach(topic -> read.add(new Declared<>(fields, topic)));
    return topics;
  }

  /** Every valid topic read so far. */
  List<Declared<TopicSpec>> all() {
    return read;
  }

  /** Counts more partitions against the limits; false, with an error, if they do not fit. */
  boolean admit(Fields fields, Key<?> key, long partitions, int replicas) {
    if (partitionsSoFar + partitions > Limits.PARTITIONS
        || replicasSoFar + partitions * replicas > Limits.REPLICAS) {
      fields.error(
          key,
          "takes the scenario over the limit of "
              + Limits.PARTITIONS
              + " partitions or "
              + Limits.REPLICAS
              + " replicas",
          "");
      return false;
    }
    partitionsSoFar += (int) partitions;
    replicasSoFar += partitions * replicas;
    return true;
  }

  private List<String> names(Fields fields) {
    Optional<String> name = fields.find(TopicKeys.NAME);
    Optional<Integer> count = fields.find(TopicKeys.COUNT);
    if (name.isEmpty()) {
      return List.of();
    }
    if (!LEGAL_NAME.matcher(name.get()).matches()) {
      fields.warn(
          TopicKeys.NAME,
          "real Kafka would refuse this name",
          "use only ASCII letters, digits, '.', '_' and '-'");
    }
    if (topicsSoFar + count.orElse(1) > Limits.TOPICS) {
      fields.error(
          TopicKeys.COUNT, "takes the scenario over the limit of " + Limits.TOPICS + " topics", "");
      return List.of();
    }
    topicsSoFar += count.orElse(1);
    return count
        .map(
            last ->
                IntStream.rangeClosed(1, last)
                    .mapToObj(number -> name.get() + "-" + number)
                    .toList())
        .orElse(List.of(name.get()));
  }

  private boolean canDeal(Fields fields, int replicas) {
    int brokers = cluster.brokers().size();
    if (replicas > brokers && brokers > 0) {
      fields.error(
          TopicKeys.REPLICAS,
          replicas + " replicas need as many brokers, but the cluster has " + brokers,
          "lower it, or add brokers");
    }
    return replicas <= brokers && !fields.has(TopicKeys.ASSIGNMENT);
  }

  private boolean matches(
      Fields fields, List<List<Integer>> assignment, int partitions, int replicas) {
    fields.attempt(
        TopicKeys.ASSIGNMENT, () -> assignment.stream().map(topology::existing).toList());
    // A partition that is being moved has more replicas than its topic, so one match will do.
    if (assignment.stream().noneMatch(ids -> ids.size() == replicas)) {
      fields.error(
          TopicKeys.REPLICAS,
          "is " + replicas + ", but the assignment gives " + assignment.get(0).size(),
          "remove one of the two");
    }
    if (partitions != assignment.size()) {
      fields.error(
          TopicKeys.ASSIGNMENT,
          "lists " + assignment.size() + " partitions, but the topic has " + partitions,
          "give one list of replicas for each");
    }
    return partitions == assignment.size();
  }

  private static void checkLeaders(
      Fields fields, List<Integer> leaders, List<List<Integer>> assignment) {
    if (leaders.size() != assignment.size()) {
      fields.error(
          TopicKeys.LEADERS,
          "lists "
              + leaders.size()
              + " leaders, but the topic has "
              + assignment.size()
              + " partitions",
          "give one for each");
      return;
    }
    for (int index = 0; index < leaders.size(); index++) {
      if (leaders.get(index) != -1 && !assignment.get(index).contains(leaders.get(index))) {
        fields.error(
            TopicKeys.LEADERS,
            "broker-"
                + leaders.get(index)
                + " cannot lead partition "
                + index
                + ", whose replicas are "
                + assignment.get(index),
            "");
        return;
      }
    }
  }

  private void warnOfUncleanElection(Fields fields, Config config) {
    ClusterProfile profile = cluster.profile();
    boolean honoured =
        profile.mode() == Mode.ZOOKEEPER || profile.has(ClusterTrait.KRAFT_UNCLEAN_ELECTION);
    if (config.get(BrokerSettings.UNCLEAN_LEADER_ELECTION_ENABLE) && !honoured) {
      fields.warn(
          TopicKeys.CONFIG,
          "unclean.leader.election.enable has no effect on a " + profile.description(),
          "KRaft honours it from 3.9");
    }
  }
}
