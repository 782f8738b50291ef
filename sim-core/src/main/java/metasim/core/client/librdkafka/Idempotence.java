package metasim.core.client.librdkafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.client.Call;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.BatchBuilder;
import metasim.core.protocol.InitProducerId;
import metasim.core.protocol.ProducerId;
import org.jspecify.annotations.Nullable;

/** An idempotent producer's id, epoch and sequence numbers, as in rdkafka_idempotence.c. */
final class Idempotence {
  /** Without an id, it asks any broker that is up this often. */
  private static final long RETRY_US = 500 * Micros.MILLISECOND;

  private final Handle handle;
  private final Runnable onReady;
  private final Map<TopicPartition, Integer> lastSequences = new HashMap<>(2);
  private @Nullable ProducerId id;
  private int epoch;
  private int requestsInFlight;
  private boolean draining;

  /** It runs {@code onReady} whenever sending may begin or go on. */
  Idempotence(Handle handle, Runnable onReady) {
    this.handle = handle;
    this.onReady = onReady;
  }

  void startWarm() {
    id = ProducerId.warm();
  }

  void acquireId() {
    handle.context.clock().after(RETRY_US, this::ask);
  }

  boolean isReady() {
    return id != null && !draining;
  }

  /**
   * Whether the records have been sent in this epoch, and so must be sent as the same batch again.
   */
  boolean hasNumbered(BatchBuilder records) {
    return records.isNumbered() && records.build().producerEpoch() == epoch;
  }

  /** The parts of one batch are about to be sent. */
  void onSending(List<? extends BatchBuilder> parts) {
    requestsInFlight++;
    if (!hasNumbered(parts.get(0))) {
      int sequence = lastSequences.merge(parts.get(0).partition(), 0, (last, first) -> last + 1);
      for (BatchBuilder part : parts) {
        part.number(requireNonNull(id), epoch, sequence);
      }
    }
  }

  void onRequestEnded() {
    requestsInFlight--;
    bumpIfDrained();
  }

  /**
   * A partition's numbers have a gap. Nothing is sent for any partition until all requests have
   * ended. Then all records are numbered anew, so those that are written already can be repeated.
   */
  void drainAndBumpEpoch() {
    draining = id != null;
    bumpIfDrained();
  }

  private void bumpIfDrained() {
    if (draining && requestsInFlight == 0) {
      draining = false;
      epoch++;
      lastSequences.clear();
      onReady.run();
    }
  }

  private void ask() {
    if (handle.isClosed()) {
      return;
    }
    BrokerLink link = handle.brokers.anyUsable();
    if (link == null) {
      acquireId();
      return;
    }
    link.transmit(
        Call.of(
            new InitProducerId(),
            handle.config.socketTimeoutUs,
            InitProducerId.Answer.class,
            this::onAnswer,
            loss -> acquireId()));
  }

  private void onAnswer(InitProducerId.Answer answer) {
    id = answer.id();
    if (id == null) {
      acquireId();
    } else {
      onReady.run();
    }
  }
}
