package metasim.core.cluster.zookeeper;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.kernel.Micros;

/** The controller's queue and sender thread for one broker. A slow broker delays only itself. */
final class PushQueue {
  private static final long RETRY_US = 100 * Micros.MILLISECOND;

  private final Member target;
  private final Link link;
  private final Alarm retry;
  private final long timeoutUs;
  private final Deque<Push> queue = new ArrayDeque<>();

  PushQueue(Incarnation controller, Member target, long timeoutUs) {
    this.target = target;
    this.link = new Link(controller);
    this.retry = new Alarm(controller.lifetime(), this::sendFirst);
    this.timeoutUs = timeoutUs;
  }

  void add(Push push) {
    queue.add(push);
    if (queue.size() == 1) {
      sendFirst();
    }
  }

  void discard() {
    link.abandon();
    retry.cancel();
  }

  private void sendFirst() {
    Push push = queue.element();
    link.<PushInbox, Push>call(
        target.brokerPort(),
        timeoutUs,
        (inbox, reply) -> inbox.add(push, () -> reply.accept(push)),
        unused -> {
          queue.remove();
          if (!queue.isEmpty()) {
            sendFirst();
          }
        },
        () -> retry.setAfter(RETRY_US));
  }
}
