package metasim.core.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import metasim.core.kernel.Micros;
import metasim.core.protocol.FetchRequest;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import org.jspecify.annotations.Nullable;

/**
 * One TCP connection from a client to a broker, with both of its ends.
 *
 * <p>After reading a request, the server reads no other until it calls {@link #resumeReading}, as
 * Kafka's SocketServer mutes a channel. Later requests wait in the socket buffer, where no broker
 * metric sees them.
 *
 * <p>What either end writes into a cut arrives with that end's next {@link Retransmission} after
 * the heal, and so does all that it has written since.
 */
public final class Connection {
  private static final long SYN_LIMIT_US = Retransmission.SYN.limitUs();

  /** The client's end. Nothing is reported after {@code onLost} or {@link #close}. */
  public interface Listener {
    void onConnected();

    void onResponse(Response response, ResponseHeader header);

    /** The connect was refused, or the server closed or reset the connection. */
    void onLost();

    /** A request no longer rests in a {@link Lull}, and so can time out again. */
    default void onResumed() {}

    /** The kernel has given up the connect, or something that was written. */
    default void onTimedOut() {
      onLost();
    }
  }

  // These are classes, not lambdas: a lambda is slow to create until the JIT has compiled its
  // caller, and every request makes two.
  private final class RequestArrival implements Runnable {
    private final Request request;

    RequestArrival(Request request) {
      this.request = request;
    }

    @Override
    public void run() {
      receive(request);
    }
  }

  private final class ResponseArrival implements Runnable {
    private final Response response;
    private final ResponseHeader header;

    private final long writtenUs;

    ResponseArrival(Response response, ResponseHeader header, long writtenUs) {
      this.writtenUs = writtenUs;
      this.response = response;
      this.header = header;
    }

    @Override
    public void run() {
      if (listener != null && writtenUs <= resetUs) {
        listener.onResponse(response, header);
      }
    }
  }

  private final Network network;
  private final Endpoint client;
  private final Host host;
  private @Nullable Listener listener;
  private @Nullable Server server;
  private @Nullable Deque<Request> unread;
  private @Nullable Backlog clientBacklog;
  private @Nullable Backlog serverBacklog;

  /** The server's end is gone and the client was not told. Its next segment will draw a reset. */
  private boolean owesReset;

  private long mutedUntilUs = Micros.NEVER;
  private long lastToServerUs;
  private long lastToClientUs;
  private long resetUs = Long.MAX_VALUE;
  private int serverSlot;
  private boolean answerAwaited;
  private Lull.@Nullable Repeat repeat;

  Connection(Network network, Endpoint client, Host host, Listener listener) {
    this.network = network;
    this.client = client;
    this.host = host;
    this.listener = listener;
  }

  public Endpoint client() {
    return client;
  }

  public Host host() {
    return host;
  }

  /** Client: writes a request. */
  public void send(Request request) {
    answerAwaited &= !(request instanceof FetchRequest);
    toServer(new RequestArrival(request));
  }

  /** Client: closes its end. */
  public void close() {
    if (listener != null) {
      listener = null;
      toServer(this::endServer);
    }
  }

  /** Server: writes an answer {@code delayUs} from now. */
  public void reply(Response response, ResponseHeader header, long delayUs) {
    if (server != null) {
      toClient(delayUs, new ResponseArrival(response, header, network.nowUs() + delayUs));
    }
  }

  /** Server: is ready for the next request {@code delayUs} from now. */
  public void resumeReading(long delayUs) {
    mutedUntilUs = network.nowUs() + delayUs;
    if (unread != null) {
      network.clock().at(mutedUntilUs, this::readNext);
    }
  }

  /** Server: closes its end, or dies. An answer that it has yet to write is never written. */
  public void reset() {
    resetUs = Math.min(resetUs, network.nowUs());
    server = null;
    unread = null;
    owesReset = host.vanished;
    if (owesReset) {
      serverBacklog = null;
    } else {
      toClient(0, () -> endClient(Listener::onLost));
    }
  }

  public boolean isOpenAtServer() {
    return server != null;
  }

  /** Whether both ends are there, and neither has lost a segment. */
  public boolean isIntact() {
    return server != null && clientBacklog == null && serverBacklog == null;
  }

  /** Whether the server reads no further request until it has answered one that has to wait. */
  public boolean isMuted() {
    return mutedUntilUs == Micros.NEVER;
  }

  /** When a request last reached the server or an answer the client. */
  public long lastTrafficUs() {
    return Math.max(repeatedUs(), Math.max(lastToServerUs, lastToClientUs));
  }

  /** Server: the request that it has just read stands for its repeats. */
  public void setRepeat(Lull.Repeat resting) {
    repeat = resting;
  }

  /** Server: whether the client would only send the request that is being handled again. */
  public boolean mayRepeat() {
    return unread == null && !answerAwaited;
  }

  /** Client: its next request will differ from the one in flight, which therefore must not rest. */
  public void awaitAnswer() {
    answerAwaited = true;
    if (repeat != null) {
      repeat.end();
    }
  }

  /** Server: that request is to be answered after all. */
  public void onRepeatEnded() {
    if (listener != null) {
      listener.onResumed();
    }
  }

  public boolean isResting() {
    return repeat != null && repeat.isOn();
  }

  /** When a request that rests in a {@link Lull} would last have been sent. */
  public long repeatedUs() {
    return repeat == null ? Micros.LONG_AGO : repeat.lastUs();
  }

  /**
   * Counts as traffic, so that a connection is not closed as idle while fast-forward skips its
   * requests.
   */
  public void touch() {
    lastToServerUs = Math.max(lastToServerUs, network.nowUs());
  }

  /** For a warm start: records how long the connection had been idle at time 0. */
  public void backdate(long idleUs) {
    lastToServerUs = -idleUs;
    lastToClientUs = -idleUs;
    requireNonNull(server).noteIdleSince(-idleUs);
  }

  /** A number that the server keeps here, to find the connection in its own table. */
  public int serverSlot() {
    return serverSlot;
  }

  public void setServerSlot(int slot) {
    serverSlot = slot;
  }

  void open() {
    sendSyn(0);
  }

  void startWarm(Server listening) {
    server = listening;
    mutedUntilUs = Micros.LONG_AGO;
    listening.adopt(this);
  }

  boolean awaits(Backlog backlog) {
    return (backlog == clientBacklog || backlog == serverBacklog)
        && (listener != null || server != null);
  }

  /** Whether the end that has written it is still open. */
  boolean isOpenFor(Backlog backlog) {
    return backlog.ofClient ? listener != null : server != null;
  }

  /** A retransmission has got through, or else the kernel gives up. */
  void end(Backlog backlog, boolean givesUp) {
    if (backlog.ofClient) {
      clientBacklog = null;
    } else {
      serverBacklog = null;
    }
    if (!givesUp) {
      backlog.arrivals.forEach(backlog.ofClient ? this::toServer : arrival -> toClient(0, arrival));
    } else if (backlog.ofClient) {
      endClient(Listener::onTimedOut);
    } else {
      owesReset = true;
      endServer();
    }
  }

  private void sendSyn(long waitedUs) {
    if (listener == null) {
      return;
    }
    if (waitedUs >= SYN_LIMIT_US) {
      endClient(Listener::onTimedOut);
    } else if (isReachable()) {
      toServer(() -> receiveSyn(waitedUs));
    } else {
      resendSyn(waitedUs);
    }
  }

  private void resendSyn(long waitedUs) {
    long nextUs = Retransmission.SYN.nextUs(waitedUs);
    network.clock().after(nextUs - waitedUs, () -> sendSyn(nextUs));
  }

  private void receiveSyn(long waitedUs) {
    if (!isReachable()) {
      resendSyn(waitedUs);
      return;
    }
    Server listening = host.server;
    if (listening == null) {
      reset();
      return;
    }
    server = listening;
    if (listening.offer(this)) {
      toClient(0, this::connected);
    } else {
      server = null;
      resendSyn(waitedUs);
    }
  }

  private void connected() {
    if (listener != null) {
      listener.onConnected();
    }
  }

  private void receive(Request request) {
    if (server == null) {
      if (owesReset) {
        reset();
      }
      return;
    }
    if (unread == null && network.nowUs() >= mutedUntilUs) {
      read(server, request);
      return;
    }
    if (unread == null) {
      unread = new ArrayDeque<>(4);
      if (mutedUntilUs != Micros.NEVER) {
        network.clock().at(mutedUntilUs, this::readNext);
      }
    }
    unread.add(request);
    if (repeat != null && mutedUntilUs == Micros.NEVER) {
      // The request ahead has to be answered, or this one would wait for the whole lull.
      repeat.end();
    }
  }

  private void readNext() {
    if (server == null || unread == null || network.nowUs() < mutedUntilUs) {
      return;
    }
    Request request = unread.remove();
    if (unread.isEmpty()) {
      unread = null;
    }
    read(server, request);
  }

  private void read(Server reader, Request request) {
    mutedUntilUs = Micros.NEVER;
    reader.onRequest(this, request);
  }

  private void endServer() {
    Server open = server;
    server = null;
    unread = null;
    if (open != null) {
      open.onClosed(this);
    }
  }

  private void endClient(Consumer<Listener> tell) {
    Listener open = listener;
    listener = null;
    if (open != null) {
      tell.accept(open);
    }
  }

  boolean isReachable() {
    return network.isReachable(client.host(), host);
  }

  // TCP keeps order, so a quick packet waits for a slow one before it.
  private void toServer(Runnable arrival) {
    long arrivalUs = network.nowUs() + network.delayUs(client.host(), host, client.jitter());
    lastToServerUs = Math.max(lastToServerUs, arrivalUs);
    if (clientBacklog == null && isReachable()) {
      network.clock().at(lastToServerUs, arrival);
    } else {
      clientBacklog = clientBacklog == null ? new Backlog(network, this, true) : clientBacklog;
      clientBacklog.arrivals.add(arrival);
    }
  }

  private void toClient(long delayUs, Runnable arrival) {
    long arrivalUs =
        network.nowUs() + delayUs + network.delayUs(host, client.host(), client.jitter());
    lastToClientUs = Math.max(lastToClientUs, arrivalUs);
    if (serverBacklog == null && isReachable()) {
      network.clock().at(lastToClientUs, arrival);
    } else {
      serverBacklog = serverBacklog == null ? new Backlog(network, this, false) : serverBacklog;
      serverBacklog.arrivals.add(arrival);
    }
  }
}
