package metasim.core.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.kernel.Micros;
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
 */
public final class Connection {
  private static final long SYN_TIMEOUT_US = Micros.SECOND;
  private static final long SYN_TIMEOUT_US_MAX = 64 * Micros.SECOND;

  /** The client's end. Nothing is reported after {@code onLost} or {@link #close}. */
  public interface Listener {
    void onConnected();

    void onResponse(Response response, ResponseHeader header);

    /** The connect was refused, or the server closed or reset the connection. */
    void onLost();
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
  private long mutedUntilUs = Micros.NEVER;
  private long lastToServerUs;
  private long lastToClientUs;
  private long resetUs = Long.MAX_VALUE;
  private int serverSlot;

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
    toServer(new RequestArrival(request));
  }

  /** Client: closes its end. */
  public void close() {
    if (listener != null) {
      listener = null;
      toServer(this::closedByClient);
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
    toClient(0, this::lost);
  }

  public boolean isOpenAtServer() {
    return server != null;
  }

  /** When a request last reached the server or an answer the client. */
  public long lastTrafficUs() {
    return Math.max(lastToServerUs, lastToClientUs);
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
    sendSyn(SYN_TIMEOUT_US);
  }

  void startWarm(Server listening) {
    server = listening;
    mutedUntilUs = Micros.LONG_AGO;
    listening.adopt(this);
  }

  private void sendSyn(long timeoutUs) {
    if (listener == null) {
      return;
    }
    if (network.isReachable(client.host(), host)) {
      toServer(() -> receiveSyn(timeoutUs));
    } else {
      resendSyn(timeoutUs);
    }
  }

  private void resendSyn(long timeoutUs) {
    network.clock().after(timeoutUs, () -> sendSyn(Math.min(2 * timeoutUs, SYN_TIMEOUT_US_MAX)));
  }

  private void receiveSyn(long timeoutUs) {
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
      resendSyn(timeoutUs);
    }
  }

  private void connected() {
    if (listener != null) {
      listener.onConnected();
    }
  }

  private void receive(Request request) {
    if (server == null) {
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

  private void closedByClient() {
    Server open = server;
    server = null;
    unread = null;
    if (open != null) {
      open.onClosed(this);
    }
  }

  private void lost() {
    Listener open = listener;
    listener = null;
    if (open != null) {
      open.onLost();
    }
  }

  // TCP keeps order, so a quick packet waits for a slow one before it.
  private void toServer(Runnable arrival) {
    long arrivalUs = network.nowUs() + network.delayUs(client.host(), host, client.jitter());
    lastToServerUs = Math.max(lastToServerUs, arrivalUs);
    network.deliver(client.host(), host, lastToServerUs, arrival);
  }

  private void toClient(long delayUs, Runnable arrival) {
    long arrivalUs =
        network.nowUs() + delayUs + network.delayUs(host, client.host(), client.jitter());
    lastToClientUs = Math.max(lastToClientUs, arrivalUs);
    network.deliver(host, client.host(), lastToClientUs, arrival);
  }
}
