package metasim.core.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.state.ClusterState;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.result.Milestone;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;

/** A rolling restart, done as an operator's script does it: by acting, and then polling. */
final class RollingRestarter {
  private static final long POLL_US = Micros.SECOND;

  private final ClusterContext site;
  private final Clock clock;
  private final NodeEvents nodeEvents;
  private final AdminEvents adminEvents;
  private final NodeAction.RollingRestart plan;
  private final Deque<Node> waiting;

  RollingRestarter(
      ClusterContext site,
      NodeEvents nodeEvents,
      AdminEvents adminEvents,
      NodeAction.RollingRestart plan,
      List<Node> nodes) {
    this.site = site;
    this.clock = site.world().clock();
    this.nodeEvents = nodeEvents;
    this.adminEvents = adminEvents;
    this.plan = plan;
    this.waiting = new ArrayDeque<>(nodes);
  }

  void start() {
    if (waiting.isEmpty()) {
      site.world()
          .probe()
          .milestone(
              Milestone.Kind.EVENT, "", "rolling restart (no effect: there is no such node)");
    }
    takeTurn();
  }

  private void takeTurn() {
    Node node = waiting.poll();
    if (node == null) {
      return;
    }
    long nextTurnUs = clock.nowUs() + Micros.of(plan.every());
    List<Target> target =
        List.of(isBroker(node) ? new Target.Broker(node.id()) : new Target.Controller(node.id()));
    nodeEvents.play(
        plan.controlled() ? new NodeAction.Shutdown(target) : new NodeAction.Crash(target));
    node.process()
        .whenDead(
            () ->
                clock.after(
                    Micros.of(plan.downtime()),
                    () -> {
                      if (node.isDown()) {
                        nodeEvents.play(new NodeAction.Restart(target, plan.startup()));
                      }
                      awaitReturn(node, nextTurnUs);
                    }));
  }

  private void awaitReturn(Node node, long nextTurnUs) {
    Runnable next = () -> clock.at(Math.max(clock.nowUs(), nextTurnUs), this::takeTurn);
    if (!plan.waitForIsr()) {
      poll(() -> node.process().isUp(), next);
    }
    poll(
        () -> isInSync(node),
        () -> {
          if (plan.failback() && isBroker(node)) {
            adminEvents.play(new AdminAction.ElectPreferred(List.of()));
          }
          if (plan.waitForIsr()) {
            poll(site.adminQueue()::isEmpty, next);
          }
        });
  }

  private boolean isInSync(Node node) {
    if (!node.process().isUp() || !isBroker(node)) {
      return node.process().isUp();
    }
    int id = node.id();
    ClusterState state = site.committed().state();
    return state.isLive(id)
        && !state.anyPartition(
            partition ->
                partition.hasLeader()
                    && partition.replicas().contains(id)
                    && !partition.isr().contains(id));
  }

  private boolean isBroker(Node node) {
    return site.brokers().contains(node);
  }

  private void poll(BooleanSupplier condition, Runnable then) {
    if (condition.getAsBoolean()) {
      then.run();
    } else {
      clock.after(POLL_US, () -> poll(condition, then));
    }
  }
}
