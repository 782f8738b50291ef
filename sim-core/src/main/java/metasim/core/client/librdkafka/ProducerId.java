package metasim.core.client.librdkafka;

import metasim.core.client.Call;
import metasim.core.kernel.Micros;
import metasim.core.protocol.Handshake;

/** An idempotent producer's wait for its id. It asks any broker that is up, every 500 ms. */
final class ProducerId {
  private static final long RETRY_US = 500 * Micros.MILLISECOND;

  private ProducerId() {}

  static void acquire(Handle handle, Runnable onAcquired) {
    handle.context.clock().after(RETRY_US, () -> ask(handle, onAcquired));
  }

  private static void ask(Handle handle, Runnable onAcquired) {
    if (handle.isClosed()) {
      return;
    }
    BrokerLink link = handle.brokers.anyUsable();
    if (link == null) {
      acquire(handle, onAcquired);
      return;
    }
    link.transmit(
        Call.of(
            Handshake.INIT_PRODUCER_ID,
            handle.config.socketTimeoutUs,
            Handshake.class,
            answer -> onAcquired.run(),
            loss -> acquire(handle, onAcquired)));
  }
}
