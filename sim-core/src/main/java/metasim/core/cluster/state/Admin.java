package metasim.core.cluster.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.metadata.Topics;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;
import metasim.core.settings.Mode;

/** Carries out admin requests. One that cannot be met changes nothing. */
public record Admin(Topics topics, Config clusterConfig) {

  public void carryOut(MetadataDelta delta, AdminAction action) {
    delta.countAdminRequest();
    if (action instanceof AdminAction.MoveLeaders move) {
      ofTopics(move.topics(), delta.select(PartitionState::hasLeader))
          .forEach(change -> change.prefer(nextReplica(delta, change.before())).apply());
    } else if (action instanceof AdminAction.ElectPreferred elect) {
      ofTopics(elect.topics(), Leaders.preferredElections(delta)).forEach(PartitionChange::apply);
    } else if (action instanceof AdminAction.CreateTopic create) {
      create(delta, create.topic());
    } else if (action instanceof AdminAction.AddPartitions add) {
      addPartitions(delta, topics.named(add.topic()), add.partitions());
    } else if (action instanceof AdminAction.DeleteTopic delete) {
      delete(delta, topics.named(delete.topic()));
    } else if (action instanceof AdminAction.Reassign reassign) {
      reassign.moves().forEach(move -> reassign(delta, move));
    }
  }

  /**
   * Creates the topic with the cluster's defaults, if it is missing and there are brokers enough.
   */
  public void autoCreate(MetadataDelta delta, Topic topic) {
    int replicas = clusterConfig.intValue(BrokerSettings.DEFAULT_REPLICATION_FACTOR);
    if (delta.find(topic) == null && canPlace(delta, replicas)) {
      delta.create(topic, Config.topic(clusterConfig, Map.of()));
      grow(delta, topic, clusterConfig.intValue(BrokerSettings.NUM_PARTITIONS), replicas);
    }
  }

  private static Stream<PartitionChange> ofTopics(
      List<String> names, List<PartitionChange> changes) {
    Set<String> chosen = new HashSet<>(names);
    return changes.stream()
        .filter(change -> chosen.isEmpty() || chosen.contains(change.topic().name()));
  }

  private static int nextReplica(MetadataDelta delta, PartitionState partition) {
    List<Integer> candidates = new ArrayList<>(partition.replicas());
    Collections.rotate(candidates, -1 - candidates.indexOf(partition.leader()));
    return candidates.stream()
        .filter(id -> partition.isr().contains(id) && delta.isActive(id))
        .findFirst()
        .orElse(partition.leader());
  }

  private void create(MetadataDelta delta, TopicSpec spec) {
    Topic topic = topics.named(spec.name());
    if (delta.find(topic) == null) {
      delta.create(topic, spec.config());
      for (int index = 0; index < spec.partitions(); index++) {
        delta.addPartition(
            topic, newPartition(delta, spec.assignment().get(index), spec.leaders().get(index)));
      }
    }
  }

  private static void addPartitions(MetadataDelta delta, Topic topic, int total) {
    List<PartitionState> existing = delta.partitions(topic);
    if (!existing.isEmpty() && canPlace(delta, existing.get(0).replicas().size())) {
      grow(delta, topic, total, existing.get(0).replicas().size());
    }
  }

  private static boolean canPlace(MetadataDelta delta, int replicas) {
    return !delta.activeBrokers().isEmpty() && placeableBrokers(delta, replicas).size() >= replicas;
  }

  /** KRaft falls back on fenced brokers when the active ones are too few. */
  private static List<Integer> placeableBrokers(MetadataDelta delta, int replicas) {
    List<Integer> active = delta.activeBrokers();
    return active.size() >= replicas || delta.profile().mode() == Mode.ZOOKEEPER
        ? active
        : delta.registeredBrokers();
  }

  private static void grow(MetadataDelta delta, Topic topic, int total, int replicas) {
    int existing = delta.partitions(topic).size();
    List<Integer> brokers = placeableBrokers(delta, replicas);
    int added = Math.max(0, total - existing);
    for (List<Integer> assigned :
        TopicSpec.deal(brokers, topic.index() + existing, added, replicas)) {
      delta.addPartition(topic, newPartition(delta, assigned, assigned.get(0)));
    }
  }

  private static PartitionState newPartition(
      MetadataDelta delta, List<Integer> replicas, int wantedLeader) {
    if (wantedLeader == PartitionState.NO_LEADER) {
      return new PartitionState(PartitionState.NO_LEADER, 0, 0, replicas, List.of());
    }
    List<Integer> isr = PartitionChange.only(replicas, delta::isActive);
    if (isr.isEmpty()) {
      return new PartitionState(PartitionState.NO_LEADER, 0, 0, replicas, replicas);
    }
    return new PartitionState(
        isr.contains(wantedLeader) ? wantedLeader : isr.get(0), 0, 0, replicas, isr);
  }

  private void delete(MetadataDelta delta, Topic topic) {
    if (delta.find(topic) != null && clusterConfig.get(BrokerSettings.DELETE_TOPIC_ENABLE)) {
      delta.delete(topic);
    }
  }

  private void reassign(MetadataDelta delta, AdminAction.Move move) {
    TopicPartition name = new TopicPartition(topics.named(move.topic()), move.partition());
    if (delta.partition(name) != null) {
      new PartitionChange(delta, name).reassign(move.replicas()).apply();
    }
  }
}
