package metasim.core.client.sarama;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import metasim.core.client.Channel;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientProbe;
import metasim.core.event.WaitScope;
import metasim.core.model.WaitReason;
import org.jspecify.annotations.Nullable;

/**
 * The read-write lock around a client's brokers and cache. Only the choice of a broker holds it for
 * long: as a reader, while it waits for one broker's own lock. In Go a waiting writer keeps new
 * readers out, so an answer that arrives meanwhile stops every new record.
 */
final class ClientLock {
  private final ClientContext context;
  private final Deque<Runnable> writers = new ArrayDeque<>(0);
  private final List<Runnable> readers = new ArrayList<>(0);
  private @Nullable BrokerLink awaited;
  private int holders;

  ClientLock(ClientContext context) {
    this.context = context;
  }

  boolean keepsReadersOut() {
    return !writers.isEmpty();
  }

  void read(Runnable reader) {
    if (keepsReadersOut()) {
      readers.add(reader);
    } else {
      reader.run();
    }
  }

  void write(Runnable writer) {
    if (holders == 0) {
      writer.run();
      return;
    }
    writers.add(writer);
    BrokerLink link = requireNonNull(awaited);
    WaitReason reason =
        link.state() == Channel.State.CONNECTING ? WaitReason.CONNECTING : WaitReason.UNANSWERED;
    context.probe().heldUp(WaitScope.CLIENT, context.nowUs(), reason, link.brokerId());
  }

  /** A reader keeps this lock until it has had the link's, and has done what follows. */
  void holdWhileLocked(BrokerLink link, Runnable then) {
    holders++;
    awaited = link;
    link.whenUnlocked(
        () -> {
          then.run();
          holders--;
          admitWaiters();
        });
  }

  /** As in Go's RWMutex, the readers that one writer has kept out go before the next writer. */
  private void admitWaiters() {
    while (holders == 0 && keepsReadersOut()) {
      List<Runnable> admitted = List.copyOf(readers);
      readers.clear();
      Runnable writer = writers.remove();
      if (writers.isEmpty()) {
        context.probe().released(WaitScope.CLIENT, ClientProbe.NO_BROKER);
      }
      writer.run();
      admitted.forEach(Runnable::run);
    }
  }
}
