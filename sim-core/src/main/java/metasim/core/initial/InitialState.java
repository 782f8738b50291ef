package metasim.core.initial;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import metasim.core.assignor.Assignors;
import metasim.core.metadata.Address;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.BrokerList;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.metadata.Topics;
import metasim.core.network.Network;
import metasim.core.protocol.Assignment;
import metasim.core.protocol.GroupRequest;
import metasim.core.protocol.Subscription;
import metasim.core.protocol.TransactionalId;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClientLibrary;
import metasim.core.settings.Config;
import org.jspecify.annotations.Nullable;

/**
 * What brokers and clients agree on at time 0. Both read this one copy, so that a warm start needs
 * no requests.
 *
 * @param image every broker is live, and every replica of a partition with a leader is in sync
 * @param groups by the name of their fleet, in the scenario's order
 * @param transactionalIds the same for the transactional fleets, with one for each client
 */
public record InitialState(
    ClusterImage image,
    Racks racks,
    Map<String, Group> groups,
    Map<String, List<TransactionalId>> transactionalIds) {
  /**
   * One consumer group.
   *
   * @param offsetsPartition its partition of the offsets topic, whose leader is its coordinator
   * @param coordinator null if that partition has no leader
   * @param members by their index in the fleet, the group's leader first; none if it starts cold
   * @param heartbeatIntervalUs what the brokers prescribe, if the group follows KIP-848; else 0
   */
  public record Group(
      TopicPartition offsetsPartition,
      @Nullable BrokerInfo coordinator,
      List<Subscription> members,
      Assignment assignment,
      long heartbeatIntervalUs) {}

  /** Also gives each broker its host on the network, and its name in DNS. */
  public static InitialState of(Scenario scenario, Topics topics, Network network) {
    List<BrokerInfo> brokers = new ArrayList<>();
    for (int id : scenario.cluster().brokers()) {
      Address address = network.newHost(new Target.Broker(id).label()).address();
      network.dns().point(id, address);
      brokers.add(new BrokerInfo(id, brokers.size(), address));
    }
    Map<String, Integer> offsetsPartitions = OffsetsTopic.partitionsByGroup(scenario);
    List<TopicImage> images =
        Stream.of(
                scenario.topics().stream(),
                OffsetsTopic.spec(scenario).stream(),
                TransactionTopic.spec(scenario).stream())
            .flatMap(specs -> specs)
            .map(spec -> imageOf(topics.named(spec.name()), spec))
            .toList();
    ClusterImage image = ClusterImage.EMPTY.next(0, new BrokerList(brokers), images, List.of());

    Map<String, Group> groups = new LinkedHashMap<>();
    for (FleetSpec fleet : scenario.fleets()) {
      Integer index = offsetsPartitions.get(fleet.name());
      if (index != null) {
        TopicPartition partition = topics.named(OffsetsTopic.NAME).partition(index);
        List<Subscription> members = warmMembers(fleet, topics, image);
        groups.put(
            fleet.name(),
            new Group(
                partition,
                image.leader(partition),
                members,
                Assignors.assign(fleet.membership(), members, image::partitionCount),
                fleet.membership().isClassic()
                    ? 0
                    : scenario
                        .cluster()
                        .config()
                        .micros(BrokerSettings.GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS)));
      }
    }
    return new InitialState(
        image,
        new Racks(scenario.cluster()),
        groups,
        TransactionTopic.ids(scenario, topics, image));
  }

  public Group group(String name) {
    return requireNonNull(groups.get(name), name);
  }

  /** Only for a client of a transactional fleet. */
  public TransactionalId transactionalId(FleetSpec fleet, int index) {
    return requireNonNull(transactionalIds.get(fleet.name()), fleet.name()).get(index);
  }

  private static TopicImage imageOf(Topic topic, TopicSpec spec) {
    List<PartitionState> partitions = new ArrayList<>();
    for (int partition = 0; partition < spec.partitions(); partition++) {
      List<Integer> replicas = spec.assignment().get(partition);
      int leader = spec.leaders().get(partition);
      List<Integer> isr = leader == PartitionState.NO_LEADER ? List.of() : replicas;
      partitions.add(new PartitionState(leader, 0, 0, replicas, isr));
    }
    return new TopicImage(topic, 1, spec.config(), partitions);
  }

  /** A warm member's id is its client's name. A pattern matches only topics that exist. */
  private static List<Subscription> warmMembers(
      FleetSpec fleet, Topics topics, ClusterImage image) {
    List<Subscription> members = new ArrayList<>();
    boolean isStatic = fleet.membership().isStatic();
    for (int index = 0; fleet.start() == null && index < fleet.count(); index++) {
      List<Topic> wanted =
          topics.named(fleet.topicsOf(index)).stream()
              .filter(topic -> fleet.pattern() == null || image.topic(topic) != null)
              .toList();
      String name = fleet.clientName(index);
      members.add(new Subscription(name, isStatic ? name : null, wanted));
    }
    return members;
  }

  /**
   * The JoinGroup of one of the fleet's members, which the coordinator also has stored at time 0.
   */
  public static GroupRequest.Join joinOf(FleetSpec fleet, Subscription member) {
    ClientLibrary.Groups timeouts = requireNonNull(fleet.profile().library().groups());
    Config config = fleet.config();
    return new GroupRequest.Join(
        fleet.name(),
        member,
        config.micros(timeouts.session()),
        config.micros(timeouts.rebalance()));
  }
}
