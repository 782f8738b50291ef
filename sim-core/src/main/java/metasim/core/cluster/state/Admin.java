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
public final class Admin {
  private final Topics topics;
  private final Config clusterConfig;

  public Admin(Topics topics, Config clusterConfig) {
    this.topics = topics;
    this.clusterConfig = clusterConfig;
  }

  public void carryOut(MetadataDelta draft, AdminAction action) {
    draft.countAdminRequest();
    if (action instanceof AdminAction.MoveLeaders move) {
      ofTopics(move.topics(), draft.select(PartitionState::hasLeader))
          .forEach(change -> change.prefer(nextInLine(draft, change.before())).apply());
    } else if (action instanceof AdminAction.ElectPreferred elect) {
      ofTopics(elect.topics(), Leaders.preferredElections(draft)).forEach(PartitionChange::apply);
    } else if (action instanceof AdminAction.CreateTopic create) {
      create(draft, create.topic());
    } else if (action instanceof AdminAction.AddPartitions add) {
      addPartitions(draft, topics.named(add.topic()), add.partitions());
    } else if (action instanceof AdminAction.DeleteTopic delete) {
      delete(draft, topics.named(delete.topic()));
    } else if (action instanceof AdminAction.Reassign reassign) {
      reassign.moves().forEach(move -> reassign(draft, move));
    }
  }

  /**
   * Creates the topic with the cluster's defaults, if it is missing and there are brokers enough.
   */
  public void autoCreate(MetadataDelta draft, Topic topic) {
    int replicas = clusterConfig.intValue(BrokerSettings.DEFAULT_REPLICATION_FACTOR);
    if (draft.find(topic) == null && canPlace(draft, replicas)) {
      draft.create(topic, Config.topic(clusterConfig, Map.of()));
      grow(draft, topic, clusterConfig.intValue(BrokerSettings.NUM_PARTITIONS), replicas);
    }
  }

  private static Stream<PartitionChange> ofTopics(
      List<String> names, List<PartitionChange> changes) {
    Set<String> chosen = new HashSet<>(names);
    return changes.stream()
        .filter(change -> chosen.isEmpty() || chosen.contains(change.topic().name()));
  }

  private static int nextInLine(MetadataDelta draft, PartitionState partition) {
    List<Integer> line = new ArrayList<>(partition.replicas());
    Collections.rotate(line, -1 - line.indexOf(partition.leader()));
    return line.stream()
        .filter(id -> partition.isr().contains(id) && draft.isActive(id))
        .findFirst()
        .orElse(partition.leader());
  }

  private void create(MetadataDelta draft, TopicSpec spec) {
    Topic topic = topics.named(spec.name());
    if (draft.find(topic) == null) {
      draft.create(topic, spec.config());
      for (int index = 0; index < spec.partitions(); index++) {
        draft.addPartition(
            topic, newborn(draft, spec.assignment().get(index), spec.leaders().get(index)));
      }
    }
  }

  private static void addPartitions(MetadataDelta draft, Topic topic, int total) {
    List<PartitionState> existing = draft.partitions(topic);
    if (!existing.isEmpty() && canPlace(draft, existing.get(0).replicas().size())) {
      grow(draft, topic, total, existing.get(0).replicas().size());
    }
  }

  private static boolean canPlace(MetadataDelta draft, int replicas) {
    return !draft.activeBrokers().isEmpty() && placeableBrokers(draft, replicas).size() >= replicas;
  }

  /** KRaft falls back on fenced brokers when the active ones are too few. */
  private static List<Integer> placeableBrokers(MetadataDelta draft, int replicas) {
    List<Integer> active = draft.activeBrokers();
    return active.size() >= replicas || draft.profile().mode() == Mode.ZOOKEEPER
        ? active
        : draft.registeredBrokers();
  }

  private static void grow(MetadataDelta draft, Topic topic, int total, int replicas) {
    int existing = draft.partitions(topic).size();
    List<Integer> brokers = placeableBrokers(draft, replicas);
    int added = Math.max(0, total - existing);
    for (List<Integer> assigned :
        TopicSpec.deal(brokers, topic.index() + existing, added, replicas)) {
      draft.addPartition(topic, newborn(draft, assigned, assigned.get(0)));
    }
  }

  private static PartitionState newborn(
      MetadataDelta draft, List<Integer> replicas, int wantedLeader) {
    if (wantedLeader == PartitionState.NO_LEADER) {
      return new PartitionState(PartitionState.NO_LEADER, 0, 0, replicas, List.of());
    }
    List<Integer> isr = PartitionChange.only(replicas, draft::isActive);
    if (isr.isEmpty()) {
      return new PartitionState(PartitionState.NO_LEADER, 0, 0, replicas, replicas);
    }
    return new PartitionState(
        isr.contains(wantedLeader) ? wantedLeader : isr.get(0), 0, 0, replicas, isr);
  }

  private void delete(MetadataDelta draft, Topic topic) {
    if (draft.find(topic) != null && clusterConfig.get(BrokerSettings.DELETE_TOPIC_ENABLE)) {
      draft.delete(topic);
    }
  }

  private void reassign(MetadataDelta draft, AdminAction.Move move) {
    TopicPartition name = new TopicPartition(topics.named(move.topic()), move.partition());
    if (draft.partition(name) != null) {
      new PartitionChange(draft, name).reassign(move.replicas()).apply();
    }
  }
}
