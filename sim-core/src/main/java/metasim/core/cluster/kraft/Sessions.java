package metasim.core.cluster.kraft;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.ClusterTrait;

/**
 * When the active controller last heard from each broker. This is not replicated, so a new
 * controller gives every unfenced broker, dead or alive, a full session.
 */
final class Sessions {
  private static final int POLLS_PER_SESSION = 8;
  private static final long NEXT_POLL_AFTER_FENCING_US = 10 * Micros.MILLISECOND;

  private record Contact(long timeUs, long offset) {}

  private static final Contact NO_CONTACT = new Contact(Micros.LONG_AGO, -1);

  private final ClusterContext cluster;
  private final QuorumLeader log;
  private final IntConsumer fence;
  private final boolean polled;
  private final long timeoutUs;
  private final long pollUs;
  private final Alarm check;
  private final Map<Integer, Contact> contacts = new HashMap<>();

  Sessions(ClusterContext cluster, QuorumLeader log, IntConsumer fence) {
    this.cluster = cluster;
    this.log = log;
    this.fence = fence;
    this.polled = cluster.has(ClusterTrait.POLLED_SESSIONS);
    this.timeoutUs = cluster.config().micros(BrokerSettings.BROKER_SESSION_TIMEOUT_MS);
    this.pollUs = Math.max(Micros.MILLISECOND, timeoutUs / POLLS_PER_SESSION);
    this.check = new Alarm(log.clock(), this::fenceOldest);
  }

  void startAfresh() {
    for (BrokerInfo broker : log.state().image().brokers().all()) {
      contacts.put(broker.id(), new Contact(nowUs(), -1));
    }
    check.setAfter(polled ? pollUs : timeoutUs);
  }

  /** For a warm start: each broker's last heartbeat was less than one interval before time 0. */
  void startWarm(Incarnation controller) {
    for (Node broker : cluster.brokers()) {
      contacts.put(
          broker.id(), new Contact(BrokerLifecycle.initialHeartbeatUs(cluster, broker), 0));
    }
    check.setAfter(polled ? controller.phaseUs("session-poll", pollUs) : 0);
  }

  void touch(int brokerId, long offset) {
    contacts.put(brokerId, new Contact(nowUs(), offset));
    check.setNoLaterThan(nowUs() + timeoutUs);
  }

  long reportedOffset(int brokerId) {
    return contact(brokerId).offset();
  }

  boolean isValid(int brokerId) {
    return (polled || log.state().isLive(brokerId)) && expiryUs(brokerId) > nowUs();
  }

  /**
   * Fences at most one broker. Kafka does the same, because each fencing moves leaders and the next
   * must see that.
   */
  private void fenceOldest() {
    Optional<Integer> oldest =
        log.state().image().brokers().all().stream()
            .map(BrokerInfo::id)
            .min(Comparator.comparingLong(this::expiryUs));
    long expiryUs = oldest.map(this::expiryUs).orElse(Micros.NEVER);
    if (expiryUs <= nowUs()) {
      fence.accept(oldest.orElseThrow());
      check.setAfter(polled ? NEXT_POLL_AFTER_FENCING_US : 0);
    } else {
      check.setAt(polled ? nowUs() + pollUs : expiryUs);
    }
  }

  private long expiryUs(int brokerId) {
    return contact(brokerId).timeUs() + timeoutUs;
  }

  private Contact contact(int brokerId) {
    return contacts.getOrDefault(brokerId, NO_CONTACT);
  }

  private long nowUs() {
    return log.clock().nowUs();
  }
}
