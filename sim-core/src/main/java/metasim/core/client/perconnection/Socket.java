package metasim.core.client.perconnection;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.client.Call;
import metasim.core.client.Channel;
import metasim.core.client.ClientContext;
import metasim.core.event.DisconnectReason;
import metasim.core.kernel.Timer;
import metasim.core.metadata.PartitionState;
import metasim.core.protocol.ResponseHeader;

/**
 * A channel that connects when it is given a call, and closes when a connect or an answer is late.
 * It leads nowhere until {@link #redirect} is called.
 */
final class Socket extends Channel {
  private final ClientContext context;
  private final ConnectionConfig config;
  private final Runnable onOpened;
  private final Timer timeout;
  private final Deque<Call> unsent = new ArrayDeque<>(1);
  private long brokerVersion;

  Socket(ClientContext context, ConnectionConfig config, Runnable onOpened) {
    super(PartitionState.NO_LEADER, null);
    this.onOpened = onOpened;
    this.context = context;
    this.config = config;
    timeout = context.clock().timer(this::closeIfOverdue);
  }

  void submit(Call call) {
    if (isReady()) {
      send(call);
      timeout.setNoLaterThan(call.deadlineUs());
      return;
    }
    unsent.add(call);
    if (isDisconnected()) {
      connect();
      timeout.setAfter(Math.max(1, config.setupTimeoutUs()));
    }
  }

  /** The metadata version in the last answer, which only the what-if reads. */
  long brokerVersion() {
    return brokerVersion;
  }

  @Override
  protected ClientContext context() {
    return context;
  }

  @Override
  protected void onReady() {
    onOpened.run();
    while (!unsent.isEmpty()) {
      send(unsent.remove());
    }
    timeout.setAt(callDeadlineUs());
  }

  @Override
  protected void onDisconnected(DisconnectReason loss, State before) {
    timeout.cancel();
    for (int left = unsent.size(); left > 0; left--) {
      unsent.remove().fail(loss);
    }
  }

  @Override
  protected void onHeader(ResponseHeader header) {
    brokerVersion = header.metadataVersion();
  }

  private void closeIfOverdue() {
    if (isReady() && callDeadlineUs() > context.nowUs()) {
      timeout.setAt(callDeadlineUs());
    } else {
      disconnect(isReady() ? DisconnectReason.REQUEST_TIMEOUT : DisconnectReason.SETUP_TIMEOUT);
    }
  }
}
