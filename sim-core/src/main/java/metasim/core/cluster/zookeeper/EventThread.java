package metasim.core.cluster.zookeeper;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.cluster.state.ClusterState;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Lifetime;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.model.ControlModel;
import metasim.core.model.Parameter;
import metasim.core.settings.BrokerSettings;

/**
 * Kafka's ControllerEventManager: the one thread that handles the controller's events. An event is
 * a series of rounds. Each round makes a decision, waits for ZooKeeper to store it, and pushes it
 * to the brokers. No other event runs meanwhile.
 */
final class EventThread {
  /** One step of an event. It calls {@code next} when it is over. */
  interface Step {
    void run(Runnable next);
  }

  private final ClusterContext cluster;
  private final Incarnation process;
  private final ZkSession session;
  private final Member self;
  private final Runnable onDeposed;
  private final Lifetime lifetime;
  private final Link zookeeper;
  private final Deque<Step> steps = new ArrayDeque<>();
  private final Map<Integer, PushQueue> pushQueues = new TreeMap<>();
  private Commit stored = Commit.NONE;
  private boolean busy;

  EventThread(
      ClusterContext cluster,
      Incarnation process,
      ZkSession session,
      Member self,
      Runnable onDeposed) {
    this.cluster = cluster;
    this.process = process;
    this.session = session;
    this.self = self;
    this.onDeposed = onDeposed;
    this.lifetime = new Lifetime(process.lifetime());
    this.zookeeper = new Link(process);
  }

  /** A clock whose timers are cancelled when the controller resigns. */
  Clock clock() {
    return lifetime;
  }

  ClusterState state() {
    return stored.state();
  }

  boolean isIdle() {
    return !busy;
  }

  void startWarm(Commit commit) {
    stored = commit;
  }

  void stop() {
    lifetime.kill();
    zookeeper.abandon();
    pushQueues.values().forEach(PushQueue::discard);
  }

  /** Queues the steps of one event. */
  void submit(Step... event) {
    steps.addAll(Arrays.asList(event));
    if (!busy) {
      busy = true;
      runNext();
    }
  }

  private void runNext() {
    lifetime.after(
        0,
        () -> {
          Step step = steps.poll();
          busy = step != null;
          if (step != null) {
            step.run(this::runNext);
          }
        });
  }

  /** Reads every broker, topic and partition from ZooKeeper. */
  void reload(Runnable next) {
    session.call(
        zookeeper,
        ensemble -> ensemble.read(self),
        commit -> {
          stored = commit;
          ClusterImage image = commit.shown();
          long nodes =
              (long) state().partitionCount() + image.topics().size() + image.brokers().size();
          lifetime.after(pipelinedUs(nodes, ControlModel.ZOOKEEPER_READ_TIME), next);
        });
  }

  /** A step that stores what it decides, if anything, and pushes that to replicas and caches. */
  Step round(Consumer<MetadataDelta> decision) {
    return next ->
        store(
            decision,
            changed -> {
              if (changed) {
                push(true);
              }
              next.run();
            });
  }

  /** Tells {@code next} whether the decision has changed the image. */
  void store(Consumer<MetadataDelta> decision, Consumer<Boolean> next) {
    MetadataDelta delta = cluster.newDelta(state());
    decision.accept(delta);
    if (delta.isEmpty()) {
      next.accept(false);
      return;
    }
    ClusterState after = delta.build();
    boolean changed = after.image() != state().image();
    long writes = Math.max(1, after.records() - state().records());
    Commit commit =
        new Commit(after, changed ? asShown(after) : stored.shown(), stored.records() + writes);
    Consumer<Boolean> onAnswer =
        accepted -> {
          if (accepted) {
            stored = commit;
            next.accept(changed);
          } else {
            onDeposed.run();
          }
        };
    lifetime.after(
        pipelinedUs(writes, ControlModel.ZOOKEEPER_WRITE_TIME),
        () -> session.call(zookeeper, ensemble -> ensemble.write(self, commit), onAnswer));
  }

  void push(boolean withReplicas) {
    Push push = new Push(stored, withReplicas);
    pushQueues.values().forEach(queue -> queue.add(push));
  }

  void connect(Member member) {
    long timeoutUs = cluster.config().micros(BrokerSettings.CONTROLLER_SOCKET_TIMEOUT_MS);
    pushQueues.put(member.id(), new PushQueue(process, member, timeoutUs));
  }

  void disconnect(int brokerId) {
    PushQueue queue = pushQueues.remove(brokerId);
    if (queue != null) {
      queue.discard();
    }
  }

  private long pipelinedUs(long operations, Parameter<Duration> each) {
    long atOnce = cluster.config().get(BrokerSettings.ZOOKEEPER_MAX_IN_FLIGHT_REQUESTS);
    return process.workUs(Math.ceil((double) operations / atOnce), each);
  }

  /** ZkMetadataCache hides a leader that is not among the live brokers. */
  private static ClusterImage asShown(ClusterState state) {
    Predicate<PartitionState> hidden =
        partition -> partition.hasLeader() && !state.isLive(partition.leader());
    ClusterImage image = state.image();
    List<TopicImage> changed = new ArrayList<>();
    for (TopicImage topic : image.topics()) {
      if (topic.partitions().stream().anyMatch(hidden)) {
        changed.add(
            topic.withPartitions(
                topic.partitions().stream()
                    .map(partition -> hidden.test(partition) ? withoutLeader(partition) : partition)
                    .toList()));
      }
    }
    return changed.isEmpty()
        ? image
        : image.next(image.version(), image.brokers(), changed, List.of());
  }

  private static PartitionState withoutLeader(PartitionState partition) {
    return new PartitionState(
        PartitionState.NO_LEADER,
        partition.leaderEpoch(),
        partition.partitionEpoch(),
        partition.replicas(),
        partition.isr());
  }
}
