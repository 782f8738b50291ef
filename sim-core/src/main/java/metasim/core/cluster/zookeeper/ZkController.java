package metasim.core.cluster.zookeeper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.control.Controller;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Reply;
import metasim.core.cluster.state.Leaders;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.cluster.state.Registration;
import metasim.core.event.ClusterEvent;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.model.ControlModel;
import metasim.core.settings.BrokerSettings;

/** Kafka's KafkaController: the events that the broker which holds {@code /controller} handles. */
final class ZkController implements Controller, ControlPlane.Leader {
  private static final long FIRST_REBALANCE_US = 5 * Micros.SECOND;

  private final ClusterContext cluster;
  private final Incarnation process;
  private final EventThread thread;
  private final int epoch;
  private final Alarm rebalance;

  /** The ephemeral nodes as the current event read them. */
  private EphemeralNodes ephemeralNodes;

  /** The ephemeral nodes as the latest watch showed them, which may be newer. */
  private EphemeralNodes watched;

  ZkController(
      ClusterContext cluster,
      Incarnation process,
      ZkSession session,
      Member self,
      EphemeralNodes ephemeralNodes,
      Runnable onDeposed) {
    this.cluster = cluster;
    this.process = process;
    this.thread = new EventThread(cluster, process, session, self, onDeposed);
    this.epoch = ephemeralNodes.controllerEpoch();
    this.rebalance = new Alarm(thread.clock(), this::rebalance);
    this.ephemeralNodes = ephemeralNodes;
    this.watched = ephemeralNodes;
  }

  void startWarm(Commit stored) {
    thread.startWarm(stored);
    ephemeralNodes.members().forEach(thread::connect);
    rebalance.setAfter(process.phaseUs("rebalance", cluster.rebalanceIntervalUs()));
  }

  /**
   * Reloads everything, and then pushes three times: the live brokers, the ISRs without the dead
   * ones, and only then new leaders.
   */
  void failOver() {
    process.emit(new ClusterEvent.ControllerReloading());
    thread.submit(
        thread::reload,
        this::spendFailoverStep,
        this::announceLiveBrokers,
        this::spendFailoverStep,
        next ->
            thread.store(
                delta -> evictDead(delta, Leaders::evictWithoutElection), push(true, next)),
        this::spendFailoverStep,
        thread.round(Leaders::electForOffline));
    onAdminRequest();
  }

  private void spendFailoverStep(Runnable next) {
    thread.clock().after(process.workUs(ControlModel.ZOOKEEPER_FAILOVER_STEP_TIME, 0), next);
  }

  private void announceLiveBrokers(Runnable next) {
    process.emit(new ClusterEvent.ControllerElected());
    if (cluster.rebalanceIntervalUs() != Micros.NEVER) {
      rebalance.setAfter(FIRST_REBALANCE_US);
    }
    thread.store(
        delta -> {
          ephemeralNodes.members().stream().filter(this::isKnown).forEach(thread::connect);
          removeDeparted(delta);
          addArrived(delta);
        },
        push(false, next));
  }

  /**
   * Handles brokers that have gone or come. Kafka takes two rounds for a dead broker: new leaders
   * first, then the other ISRs. It also takes two for a new one: announcing it, then electing it
   * where partitions are offline.
   */
  void onEphemeralNodesChanged(EphemeralNodes latest) {
    if (latest == watched) {
      return;
    }
    watched = latest;
    thread.submit(
        thread.round(
            delta -> {
              ephemeralNodes = watched;
              removeDeparted(delta);
              Leaders.electForOffline(delta);
            }),
        thread.round(delta -> evictDead(delta, Leaders::evict)),
        thread.round(this::addArrived),
        thread.round(Leaders::electForOffline));
  }

  private boolean isKnown(Member member) {
    return thread.state().isLive(member.id()) && sessionOf(member.id()) == member.session();
  }

  private long sessionOf(int brokerId) {
    return requireNonNull(thread.state().registrations().get(brokerId)).epoch();
  }

  private void removeDeparted(MetadataDelta delta) {
    for (BrokerInfo broker : thread.state().image().brokers().all()) {
      if (!ephemeralNodes.has(broker.id(), sessionOf(broker.id()))) {
        cluster
            .broker(broker.id())
            .emit(new ClusterEvent.BrokerFenced(ClusterEvent.FencingReason.SESSION_EXPIRED));
        thread.disconnect(broker.id());
        delta.markDead(broker.id());
      }
    }
  }

  private void addArrived(MetadataDelta delta) {
    for (Member member :
        ephemeralNodes.members().stream().filter(each -> !isKnown(each)).toList()) {
      cluster.broker(member.id()).emit(new ClusterEvent.BrokerUnfenced());
      thread.connect(member);
      delta.register(new Registration(member.broker(), member.session(), false));
      delta.markLive(member.id());
    }
  }

  private void evictDead(MetadataDelta delta, ObjIntConsumer<MetadataDelta> eviction) {
    for (int brokerId : thread.state().registrations().keySet()) {
      if (!thread.state().isLive(brokerId)) {
        eviction.accept(delta, brokerId);
      }
    }
  }

  private Consumer<Boolean> push(boolean withReplicas, Runnable next) {
    return unused -> {
      thread.push(withReplicas);
      next.run();
    };
  }

  @Override
  public <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply) {
    List<R> answer = new ArrayList<>(1);
    thread.submit(
        thread.round(delta -> answer.add(decision.apply(delta))),
        next -> {
          answer.forEach(reply);
          next.run();
        });
  }

  /** Replies true if the broker no longer leads any partition that has another replica. */
  void onControlledShutdown(Member member, Reply<Boolean> reply) {
    decide(
        delta -> {
          if (!isKnown(member)) {
            return false;
          }
          delta.markShuttingDown(member.id());
          return Leaders.handOver(delta, member.id()) == 0;
        },
        reply);
  }

  @Override
  public void onAdminRequest() {
    thread.submit(
        thread.round(
            delta ->
                cluster
                    .adminQueue()
                    .nextFor(thread.state())
                    .ifPresent(
                        action -> {
                          cluster.admin().carryOut(delta, action);
                          onAdminRequest();
                        })));
  }

  private void rebalance() {
    rebalance.setAfter(cluster.rebalanceIntervalUs());
    thread.submit(
        thread.round(
            delta ->
                Leaders.electPreferred(delta, imbalancedBrokers()::contains, Integer.MAX_VALUE)));
  }

  private Set<Integer> imbalancedBrokers() {
    long percentage = cluster.config().get(BrokerSettings.LEADER_IMBALANCE_PER_BROKER_PERCENTAGE);
    Map<Integer, Long> excess = new HashMap<>();
    for (TopicImage topic : thread.state().image().topics()) {
      for (PartitionState partition : topic.partitions()) {
        long lacking = Leaders.lacksPreferredLeader(partition) ? 100 : 0;
        excess.merge(Leaders.preferredLeader(partition), lacking - percentage, Long::sum);
      }
    }
    excess.values().removeIf(sum -> sum <= 0);
    return excess.keySet();
  }

  @Override
  public int epoch() {
    return epoch;
  }

  boolean isAtRestWith(EphemeralNodes current) {
    return watched == current && thread.isIdle();
  }

  void resign() {
    thread.stop();
  }
}
