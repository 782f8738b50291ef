package metasim.core.client.java;

import metasim.core.client.Channel;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientEvent;
import metasim.core.event.DisconnectReason;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Address;
import metasim.core.protocol.ResponseHeader;
import org.jspecify.annotations.Nullable;

/** A Java client's connection state for one node id, as in ClusterConnectionStates. */
public final class NodeChannel extends Channel {
  private final NetworkClient client;

  /** The reconnect backoff while disconnected, and the setup timeout while connecting. */
  private long limitUs;

  private long throttledUntilUs = Micros.LONG_AGO;
  private long skippedRequestUs;
  private int failures;
  private int setupFailures;

  NodeChannel(NetworkClient client, int brokerId, @Nullable Address address) {
    super(brokerId, address);
    this.client = client;
  }

  public boolean isSendable() {
    return isReady()
        && inFlight() < client.config().maxInFlight()
        && throttledUntilUs <= context().nowUs();
  }

  public boolean canConnect() {
    return isDisconnected() && stateSinceUs() + limitUs <= context().nowUs();
  }

  /** When a poll that waits for this node looks again, unless the network wakes it first. */
  public long nextLookUs() {
    long nowUs = context().nowUs();
    return switch (state()) {
      case DISCONNECTED -> Math.max(nowUs, stateSinceUs() + limitUs);
      case CONNECTING -> nowUs + limitUs;
      default -> throttledUntilUs > nowUs ? throttledUntilUs : Micros.NEVER;
    };
  }

  /**
   * An open connection stays; the next one goes to the new address, with its backoff begun afresh.
   */
  void setAddress(Address address) {
    if (address() != address) {
      redirect(brokerId(), address);
      failures = 0;
      setupFailures = 0;
    }
  }

  /** A record is skipped. Returns false if it would have left with an earlier one that lingers. */
  boolean noteSkipped(long lingerUs) {
    touch();
    long nowUs = context().nowUs();
    boolean first = nowUs >= skippedRequestUs;
    skippedRequestUs = first ? nowUs + lingerUs : skippedRequestUs;
    return first;
  }

  /** Whether it could reach an idle limit before a record is due that is skipped early. */
  boolean isNearlyIdle() {
    long limitUs =
        Math.min(client.config().maxIdleUs(), context().surroundings().brokerIdleLimitUs());
    return context().nowUs() - lastTrafficUs() > limitUs - limitUs / 8;
  }

  void open() {
    limitUs = client.config().setupTimeout().drawUs(setupFailures, context().jitter());

    connect();
    client.noteDeadline(deadlineUs());
  }

  /** When the setup timeout, a request timeout or the idle limit is reached. */
  long deadlineUs() {
    NetworkConfig config = client.config();
    long throttleGraceUs =
        JavaTrait.THROTTLE_EXTENDS_TIMEOUT.isIn(config.profile())
            ? throttledUntilUs + config.requestTimeoutUs()
            : Micros.LONG_AGO;
    return switch (state()) {
      case DISCONNECTED -> Micros.NEVER;
      case CONNECTING -> stateSinceUs() + limitUs;
      case CHECKING_API_VERSIONS -> stateSinceUs() + config.requestTimeoutUs();
      case READY ->
          isResting()
              ? Micros.NEVER
              : Math.min(idleDeadlineUs(), Math.max(callDeadlineUs(), throttleGraceUs));
    };
  }

  void closeIfOverdue() {
    long nowUs = context().nowUs();
    if (deadlineUs() > nowUs) {
      return;
    }
    if (state() == State.CONNECTING) {
      disconnect(DisconnectReason.SETUP_TIMEOUT);
    } else if (isReady() && idleDeadlineUs() <= nowUs) {
      disconnect(DisconnectReason.IDLE);
    } else {

      disconnect(DisconnectReason.REQUEST_TIMEOUT);
    }
  }

  /** A poll follows anyway, with the answer or with the end of the lull. */
  @Override
  public void onResumed() {
    client.noteDeadline(deadlineUs());
  }

  @Override
  protected ClientContext context() {
    return client.context();
  }

  @Override
  protected void onReady() {
    client.nodes().noteState(this);
    client.noteDeadline(idleDeadlineUs());
    failures = 0;
    setupFailures = 0;
  }

  @Override
  protected void onDisconnected(DisconnectReason loss, State before) {
    if (before == State.READY) {
      client.nodes().noteState(this);
    }
    limitUs = client.config().reconnectBackoff().drawUs(failures++, context().jitter());
    setupFailures = before == State.CONNECTING ? setupFailures + 1 : 0;
    client.owner().onNodeChanged(brokerId());
    throttledUntilUs = Micros.LONG_AGO;
    context().emit(() -> new ClientEvent.ReconnectDelayed(peer(), limitUs));
    if (loss == DisconnectReason.AUTHENTICATION_FAILED) {
      client.owner().onAuthenticationFailed();
    }
    if (loss != DisconnectReason.CLOSED) {
      client.updater().handleServerDisconnect();
    }
  }

  @Override
  protected void onHeader(ResponseHeader header) {
    if (header.throttleUs() > 0) {
      throttledUntilUs = context().nowUs() + header.throttleUs();
      context().emit(() -> new ClientEvent.Throttled(peer(), header.throttleUs()));
    }
    if (client.config().followsMetadataVersion()) {
      client.updater().handleVersion(this, header.metadataVersion());
    }
  }

  @Override
  protected void afterNetworkEvent() {
    if (!isReady()) {
      client.noteDeadline(deadlineUs());
    }
    client.owner().onNodeChanged(brokerId());
    client.poll();
  }

  private long idleDeadlineUs() {
    return lastTrafficUs() + client.config().maxIdleUs();
  }
}
