package metasim.core.cluster.node;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import metasim.core.kernel.Lifetime;
import metasim.core.network.Host;
import org.jspecify.annotations.Nullable;

/**
 * Where a server receives one kind of request from other servers. While it is closed, requests
 * fail.
 */
public final class Port<S> {
  /** The connections that the kernel accepts for a paused process: Java's default. */
  private static final int BACKLOG_MAX = 50;

  private record Listener<S>(S service, Lifetime lifetime) {}

  private final Host host;
  private final Set<Link.Call<?>> unanswered = new LinkedHashSet<>();
  private final Map<Link.Call<?>, Runnable> latecomers = new LinkedHashMap<>();
  private @Nullable Listener<S> listener;
  private int backlog;

  public Port(Host host) {
    this.host = host;
  }

  public void open(S service, Lifetime lifetime) {
    listener = new Listener<>(service, lifetime);
    backlog = 0;
  }

  /** Fails every request that has not been answered. */
  public void close() {
    listener = null;
    List.copyOf(unanswered).forEach(Link.Call::fail);
  }

  Host host() {
    return host;
  }

  void accept(Link.Call<?> call, Consumer<S> request) {
    Listener<S> accepting = listener;
    if (accepting == null) {
      call.fail();
      return;
    }
    unanswered.add(call);
    Runnable read =
        () -> {
          if (listener == accepting) {
            request.accept(accepting.service());
          }
        };
    if (accepting.lifetime().isRunning()) {
      read.run();
    } else {
      readOnResuming(accepting.lifetime(), call, read);
    }
  }

  /**
   * A paused process reads, on resuming, every request in its TCP backlog, even those that have
   * timed out. Requests that did not fit are read only if their caller is still waiting.
   */
  private void readOnResuming(Lifetime paused, Link.Call<?> call, Runnable read) {
    if (backlog == BACKLOG_MAX) {
      latecomers.put(call, read);
      return;
    }
    paused.run(
        () -> {
          read.run();
          if (backlog > 0 && --backlog == 0) {
            readLatecomers();
          }
        });
    backlog++;
  }

  private void readLatecomers() {
    List<Runnable> reads = List.copyOf(latecomers.values());
    latecomers.clear();
    reads.forEach(Runnable::run);
  }

  void forget(Link.Call<?> call) {
    unanswered.remove(call);
    latecomers.remove(call);
  }
}
