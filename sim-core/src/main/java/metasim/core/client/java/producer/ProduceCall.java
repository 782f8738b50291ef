package metasim.core.client.java.producer;

import java.util.List;
import metasim.core.client.Call;
import metasim.core.client.java.NodeChannel;
import metasim.core.event.DisconnectReason;
import metasim.core.event.RecordFailure;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.Response;

/**
 * One Produce request, and what its outcome means for each of its batches: as Sender.completeBatch.
 */
final class ProduceCall extends Call {
  private final Sender sender;
  private final NodeChannel node;
  private final List<ProducerBatch> batches;

  ProduceCall(Sender sender, NodeChannel node, List<ProducerBatch> batches) {
    super(
        new ProduceRequest(
            sender.config.acks(), sender.config.network().requestTimeoutUs(), batches),
        sender.config.network().requestTimeoutUs());
    this.sender = sender;
    this.node = node;
    this.batches = batches;
  }

  @Override
  protected void onWritten() {
    onResponse(ProduceResponse.SUCCESS);
  }

  @Override
  protected void onResponse(Response response) {
    for (int i = 0; i < batches.size(); i++) {
      ProducerBatch batch = batches.get(i);
      PartitionError refusal = ((ProduceResponse) response).refusalOf(batch.partition());
      if (refusal != null) {
        handleRefusal(batch, refusal);
      } else if (!batch.done) {
        sender.refusals.served(batch.partition());
        sender.context.probe().delivered(batch);
        sender.accumulator.finish(batch);
      }
    }
  }

  /** The lost connection has asked for a refresh already. */
  @Override
  protected void onFailure(DisconnectReason loss) {
    batches.forEach(batch -> retryOrFail(batch, loss.error()));
  }

  private void handleRefusal(ProducerBatch batch, PartitionError refusal) {
    retryOrFail(batch, refusal.error());
    if (refusal.error().isInvalidMetadata()) {
      sender.metadata.requestUpdateAfterRefusal();
      sender.metadata.followHint(refusal);
    }
  }

  /** The retry does not wait for the refresh: it goes to whichever leader is cached by then. */
  private void retryOrFail(ProducerBatch batch, ErrorCode error) {
    if (batch.done) {
      return;
    }
    sender.refusals.failed(node, Api.PRODUCE, batch.partition(), error);
    if (batch.attempts > sender.config.retries()) {
      sender.fail(batch, RecordFailure.NO_RETRY_LEFT);
      return;
    }
    sender.retry(batch);
  }
}
