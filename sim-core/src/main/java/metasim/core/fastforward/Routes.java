package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import metasim.core.client.Skippable;
import metasim.core.cluster.Cluster;
import metasim.core.cluster.broker.DataPlane;
import metasim.core.cluster.node.World;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.metrics.RunMeter;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import org.jspecify.annotations.Nullable;

/**
 * The truth about where records would go.
 *
 * <ul>
 *   <li>A route <em>flows</em> if a record that is written now would be replicated and read at
 *       once.
 *   <li>It is <em>quiet</em> if, besides, its readers have no trouble elsewhere. That then holds
 *       until the cluster changes.
 * </ul>
 */
final class Routes {
  private final World world;
  private final Calm calm;
  private final Cluster cluster;
  private final DataPlane dataPlane;
  private final RunMeter meter;
  private final boolean electsUnclean;
  private final List<@Nullable TopicRoutes> byTopic = new ArrayList<>();
  private Set<Integer> busyBrokers = Set.of();
  private int check = 1;

  Routes(World world, Calm calm, Cluster cluster, RunMeter meter) {
    this.calm = calm;
    this.world = world;
    this.cluster = cluster;
    this.meter = meter;
    dataPlane = cluster.dataPlane();
    electsUnclean =
        Stream.concat(
                Stream.of(world.scenario().cluster().config()),
                world.scenario().topics().stream().map(TopicSpec::config))
            .anyMatch(config -> config.get(BrokerSettings.UNCLEAN_LEADER_ELECTION_ENABLE));
  }

  DataPlane dataPlane() {
    return dataPlane;
  }

  ClusterImage image() {
    return cluster.context().committed().state().image();
  }

  List<TopicRoutes> all() {
    return byTopic.stream().filter(Objects::nonNull).toList();
  }

  TopicRoutes of(String topic) {
    return of(world.topics().named(topic));
  }

  TopicRoutes of(Topic topic) {
    while (byTopic.size() <= topic.index()) {
      byTopic.add(null);
    }
    TopicRoutes routes = byTopic.get(topic.index());
    if (routes == null) {
      routes = new TopicRoutes(topic, dataPlane.skippedWrites(topic));
      byTopic.set(topic.index(), routes);
    }
    return routes;
  }

  Route of(TopicPartition partition) {
    return of(partition.topic()).route(partition.partition());
  }

  /**
   * Skipped requests put no load on a broker, so none is skipped for these. Returns whether any is
   * new.
   */
  boolean setBusyBrokers(Set<Integer> ids) {
    boolean more = !busyBrokers.containsAll(ids);
    busyBrokers = ids;
    return more;
  }

  /** What was found to be writable has to be judged again. */
  void beginCheck() {
    check++;
  }

  /** The partition's state if its leader would take and replicate a write at once, or else null. */
  @Nullable PartitionState writable(TopicPartition partition) {
    return writable(partition, true);
  }

  /** The same for a write that may not wait for the ISR. */
  @Nullable PartitionState writable(TopicPartition partition, boolean awaitsIsr) {
    PartitionState state = image().partition(partition);
    // Skipped records are in no log, so electing a replica that has missed them would lose none.
    boolean prompt =
        state != null
            && dataPlane.takesWritesAtOnce(partition, state, awaitsIsr)
            && (busyBrokers.isEmpty() || !busyBrokers.contains(state.leader()))
            && !(electsUnclean && state.isr().size() < state.replicas().size());
    return prompt ? state : null;
  }

  /** Takes a record for that broker, if the route is quiet or was lately found to flow. */
  boolean trySkipUnjudged(Route route, int leader) {
    if (quietLeader(route) == leader) {
      return true;
    }
    boolean flows =
        world.clock().nowUs() < route.flowsUntilUs
            && route.flowsInEra == calm.era()
            && route.flowingLeader == leader;
    route.unofferedRecords += flows ? 1 : 0;
    return flows;
  }

  /** Has the route's readers take a record if it flows. That verdict holds for {@code holdsUs}. */
  boolean trySkip(Route route, int leader, long holdsUs) {
    int records = 1 + (route.flowsInEra == calm.era() ? route.unofferedRecords : 0);
    route.unofferedRecords = 0;
    PartitionState state = writable(route.partition);
    if (state == null || state.leader() != leader) {
      return false;
    }
    List<GroupWatch> readers = route.topic.readers;
    for (int i = 0; i < readers.size(); i++) {
      if (!readers.get(i).offer(route.partition, state)) {
        return false;
      }
    }
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).takeOffered(records);
    }
    route.flowingLeader = leader;
    route.flowsInEra = calm.era();
    route.flowsUntilUs = world.clock().nowUs() + holdsUs;
    return true;
  }

  /** The route's leader if it is quiet, or else {@link Skippable#NONE}. */
  int quietLeader(Route route) {
    if (route.quietLeader != Skippable.NONE || !calm.isSettled()) {
      return route.quietLeader;
    }
    long nowUs = world.clock().nowUs();
    if (nowUs >= route.judgedUs && !isSampled(route)) {
      PartitionState state = writable(route.partition);
      if (state != null && areReadersQuiet(route)) {
        route.quietLeader = state.leader();
        route.judgedUs = nowUs;
        route.topic.quietRoutes++;
      } else {
        route.judgedUs = calm.nextLookUs(nowUs);
      }
    }
    return route.quietLeader;
  }

  /** Whether a client's image names the right leaders, and all the topic's routes are quiet. */
  boolean isQuiet(TopicImage known) {
    TopicRoutes topic = of(known.topic());
    int partitions = image().partitionCount(topic.topic);
    long nowUs = world.clock().nowUs();
    if (topic.quietRoutes < partitions && nowUs >= topic.nextLookUs) {
      topic.nextLookUs = nowUs + FastForward.CHECK_US;
      for (int partition = 0; partition < partitions; partition++) {
        if (quietLeader(topic.route(partition)) == Skippable.NONE) {
          break;
        }
      }
    }
    return topic.quietRoutes == partitions && !meter.namesWrongLeader(known);
  }

  /** Whether a client's image names the right leaders, and all would take a write at once. */
  boolean isWritable(TopicImage known) {
    TopicRoutes topic = of(known.topic());
    if (topic.writableIn != check) {
      topic.writableIn = check;
      topic.writable =
          IntStream.range(0, image().partitionCount(topic.topic))
              .allMatch(partition -> writable(topic.route(partition).partition) != null);
    }
    return topic.writable && !meter.namesWrongLeader(known);
  }

  private static boolean isSampled(Route route) {
    for (GroupWatch reader : route.topic.readers) {
      if (reader.needsRecordsOf(route.partition)) {
        return true;
      }
    }
    return false;
  }

  private static boolean areReadersQuiet(Route route) {
    for (GroupWatch reader : route.topic.readers) {
      if (!reader.isQuietAt(route.partition)) {
        return false;
      }
    }
    return true;
  }
}
