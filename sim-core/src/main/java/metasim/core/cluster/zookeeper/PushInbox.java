package metasim.core.cluster.zookeeper;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.node.Incarnation;

/** Applies the controller's pushes on a broker, in order: to its replicas first, then its cache. */
final class PushInbox {
  private record Arrival(Push push, Runnable onApplied) {}

  private final Incarnation process;
  private final LocalBroker local;
  private final Deque<Arrival> queue = new ArrayDeque<>();

  PushInbox(Incarnation process, LocalBroker local) {
    this.process = process;
    this.local = local;
  }

  void add(Push push, Runnable answer) {
    // If a fault is holding metadata back, respond at once. The controller sends one push at a
    // time, so otherwise each push would add the delay again.
    boolean held = process.gate().isHolding();
    if (held) {
      answer.run();
    }
    process.gate().delay(() -> enqueue(new Arrival(push, held ? () -> {} : answer)));
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  private void enqueue(Arrival arrival) {
    queue.add(arrival);
    if (queue.size() == 1) {
      process.gate().whenUnblocked(this::applyFirst);
    }
  }

  private void applyFirst() {
    Push push = queue.element().push();
    Commit commit = push.commit();
    if (commit.records() < local.cached().records()) {
      // From a deposed controller.
      finishFirst();
      return;
    }
    Runnable updateCache =
        () -> {
          local.updateCache(commit);
          finishFirst();
        };
    process
        .lifetime()
        .after(
            local.loadTimeUs(commit),
            push.withReplicas()
                ? () -> local.broker().updateReplicas(commit.state().image(), updateCache)
                : updateCache);
  }

  private void finishFirst() {
    queue.remove().onApplied().run();
    if (!queue.isEmpty()) {
      process.gate().whenUnblocked(this::applyFirst);
    }
  }
}
