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
final class ZkController implements Controller {
  private static final long FIRST_REBALANCE_US = 5 * Micros.SECOND;

  private final ClusterContext site;
  private final Incarnation process;
  private final EventThread thread;
  private final int epoch;
  private final Alarm rebalance;

  /** As the event under way read it. */
  private EphemeralNodes membership;

  /** As the last watch showed it. */
  private EphemeralNodes watched;

  ZkController(
      ClusterContext site,
      Incarnation process,
      ZkSession session,
      Member self,
      EphemeralNodes membership,
      Runnable onDeposed) {
    this.site = site;
    this.process = process;
    this.thread = new EventThread(site, process, session, self, onDeposed);
    this.epoch = membership.controllerEpoch();
    this.rebalance = new Alarm(thread.clock(), this::rebalance);
    this.membership = membership;
    this.watched = membership;
  }

  void startWarm(Commit stored) {
    thread.startWarm(stored);
    membership.members().forEach(thread::connect);
    rebalance.setAfter(process.phaseUs("rebalance", site.rebalanceIntervalUs()));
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
            thread.store(draft -> evictDead(draft, Leaders::evictWithoutElection), pushAll(next)),
        this::spendFailoverStep,
        thread.round(Leaders::electForOffline));
    serveAdmin();
  }

  private void spendFailoverStep(Runnable next) {
    thread.clock().after(process.workUs(ControlModel.ZOOKEEPER_FAILOVER_STEP_TIME, 0), next);
  }

  private void announceLiveBrokers(Runnable next) {
    process.emit(new ClusterEvent.ControllerElected());
    if (site.rebalanceIntervalUs() != Micros.NEVER) {
      rebalance.setAfter(FIRST_REBALANCE_US);
    }
    thread.store(
        draft -> {
          membership.members().stream().filter(this::isKnown).forEach(thread::connect);
          removeDeparted(draft);
          addArrived(draft);
        },
        unused -> {
          thread.push(false);
          next.run();
        });
  }

  /** A death takes two rounds: leaders first, the other ISRs after. So does a start. */
  void onMembership(EphemeralNodes news) {
    if (news == watched) {
      return;
    }
    watched = news;
    thread.submit(
        thread.round(
            draft -> {
              membership = watched;
              removeDeparted(draft);
              Leaders.electForOffline(draft);
            }),
        thread.round(draft -> evictDead(draft, Leaders::evict)),
        thread.round(this::addArrived),
        thread.round(Leaders::electForOffline));
  }

  private boolean isKnown(Member member) {
    return thread.state().isLive(member.id()) && sessionOf(member.id()) == member.session();
  }

  private long sessionOf(int brokerId) {
    return requireNonNull(thread.state().registrations().get(brokerId)).epoch();
  }

  private void removeDeparted(MetadataDelta draft) {
    for (BrokerInfo broker : thread.state().image().brokers().all()) {
      if (!membership.has(broker.id(), sessionOf(broker.id()))) {
        site.broker(broker.id())
            .emit(new ClusterEvent.BrokerFenced(ClusterEvent.FencingReason.SESSION_EXPIRED));
        thread.disconnect(broker.id());
        draft.markDead(broker.id());
      }
    }
  }

  private void addArrived(MetadataDelta draft) {
    for (Member member : membership.members().stream().filter(each -> !isKnown(each)).toList()) {
      site.broker(member.id()).emit(new ClusterEvent.BrokerUnfenced());
      thread.connect(member);
      draft.register(new Registration(member.broker(), member.session(), false));
      draft.markLive(member.id());
    }
  }

  private void evictDead(MetadataDelta draft, ObjIntConsumer<MetadataDelta> eviction) {
    for (int brokerId : thread.state().registrations().keySet()) {
      if (!thread.state().isLive(brokerId)) {
        eviction.accept(draft, brokerId);
      }
    }
  }

  private Consumer<Boolean> pushAll(Runnable next) {
    return unused -> {
      thread.push(true);
      next.run();
    };
  }

  @Override
  public <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply) {
    List<R> answer = new ArrayList<>(1);
    thread.submit(
        thread.round(draft -> answer.add(decision.apply(draft))),
        next -> {
          answer.forEach(reply);
          next.run();
        });
  }

  /** Replies whether the broker is rid of every leadership that another replica could hold. */
  void onControlledShutdown(Member member, Reply<Boolean> reply) {
    decide(
        draft -> {
          if (!isKnown(member)) {
            return false;
          }
          draft.markShuttingDown(member.id());
          return Leaders.handOver(draft, member.id()) == 0;
        },
        reply);
  }

  void serveAdmin() {
    thread.submit(
        thread.round(
            draft ->
                site.adminQueue()
                    .nextFor(thread.state())
                    .ifPresent(
                        action -> {
                          site.admin().carryOut(draft, action);
                          serveAdmin();
                        })));
  }

  private void rebalance() {
    rebalance.setAfter(site.rebalanceIntervalUs());
    thread.submit(
        thread.round(
            draft ->
                Leaders.electPreferred(draft, imbalancedBrokers()::contains, Integer.MAX_VALUE)));
  }

  private Set<Integer> imbalancedBrokers() {
    long percentage = site.config().get(BrokerSettings.LEADER_IMBALANCE_PER_BROKER_PERCENTAGE);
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

  int epoch() {
    return epoch;
  }

  boolean isAtRestWith(EphemeralNodes current) {
    return watched == current && thread.isIdle();
  }

  void resign() {
    thread.stop();
  }
}
