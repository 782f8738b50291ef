package metasim.core.fault;

import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.state.ClusterState;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.scenario.Action;
import metasim.core.scenario.AdminAction;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;

/** A rolling restart, done as an operator's script does it: by acting, and then polling. */
record RollingRestarter(
    ClusterContext cluster,
    Clock clock,
    Consumer<Action> faults,
    NodeAction.RollingRestart plan,
    Deque<Node> waiting) {
  private static final long POLL_US = Micros.SECOND;

  void takeTurn() {
    Node node = waiting.poll();
    if (node == null) {
      return;
    }
    long nextTurnUs = clock.nowUs() + Micros.of(plan.every());
    List<Target> target =
        List.of(isBroker(node) ? new Target.Broker(node.id()) : new Target.Controller(node.id()));
    faults.accept(
        plan.controlled() ? new NodeAction.Shutdown(target) : new NodeAction.Crash(target));
    node.process()
        .whenDead(
            () ->
                clock.after(
                    Micros.of(plan.downtime()),
                    () -> {
                      if (node.isDown()) {
                        faults.accept(new NodeAction.Restart(target, plan.startup()));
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
            faults.accept(new AdminAction.ElectPreferred(List.of()));
          }
          if (plan.waitForIsr()) {
            poll(cluster.adminQueue()::isEmpty, next);
          }
        });
  }

  private boolean isInSync(Node node) {
    if (!node.process().isUp() || !isBroker(node)) {
      return node.process().isUp();
    }
    int id = node.id();
    ClusterState state = cluster.committed().state();
    return state.isLive(id)
        && !state.anyPartition(
            partition ->
                partition.hasLeader()
                    && partition.replicas().contains(id)
                    && !partition.isr().contains(id));
  }

  private boolean isBroker(Node node) {
    return cluster.brokers().contains(node);
  }

  private void poll(BooleanSupplier condition, Runnable then) {
    if (condition.getAsBoolean()) {
      then.run();
    } else {
      clock.after(POLL_US, () -> poll(condition, then));
    }
  }
}
