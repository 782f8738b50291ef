package metasim.core.network;

import java.util.ArrayList;
import java.util.List;

/** What one end of a {@link Connection} has written since a segment of its own was lost. */
final class Backlog {
  final boolean ofClient;
  final List<Runnable> arrivals = new ArrayList<>(2);
  private final Network network;
  private final Connection connection;
  private final long sinceUs;

  Backlog(Network network, Connection connection, boolean ofClient) {
    this.network = network;
    this.connection = connection;
    this.ofClient = ofClient;
    sinceUs = network.nowUs();
    awaitTimeout();
  }

  private void awaitTimeout() {
    long timeoutUs = sinceUs + Retransmission.DATA.nextUs(network.nowUs() - sinceUs);
    network.clock().at(timeoutUs, this::onTimeout);
  }

  private void onTimeout() {
    if (!connection.awaits(this)) {
      return;
    }
    Retransmission limit = connection.isOpenFor(this) ? Retransmission.DATA : Retransmission.ORPHAN;
    boolean givesUp = network.nowUs() - sinceUs >= limit.limitUs();
    if (givesUp || connection.isReachable()) {
      connection.end(this, givesUp);
    } else {
      awaitTimeout();
    }
  }
}
