package metasim.core.client.sarama;

import static java.util.Objects.requireNonNull;

import java.util.List;
import metasim.core.client.Channel;
import metasim.core.client.fetching.FetchLoop;
import metasim.core.client.fetching.Position;
import metasim.core.event.Trigger;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.PartitionError;
import org.jspecify.annotations.Nullable;

/** The goroutine that fetches from one broker, on the connection that carries all else too. */
final class BrokerConsumer extends FetchLoop {
  private final SaramaConsumer consumer;
  private @Nullable BrokerLink link;
  private @Nullable BrokerLink fetchingOn;

  BrokerConsumer(SaramaConsumer consumer, int brokerId) {
    super(consumer.fetcher, brokerId);
    this.consumer = consumer;
  }

  /** It keeps the link that a partition was last given, and never dials it by itself. */
  void use(BrokerLink leader) {
    link = leader;
  }

  @Override
  protected void send(Fetch next) {
    BrokerLink used = requireNonNull(link);
    fetchingOn = used;
    used.call(
        next.request,
        FetchResponse.class,
        response -> next.answered(used, response),
        () -> consumer.context.clock().after(0, () -> next.failed(ErrorCode.NETWORK_EXCEPTION)));
  }

  @Override
  protected @Nullable Channel channel() {
    return fetchingOn;
  }

  @Override
  protected boolean hasRoomFor(Position position) {
    return position.bufferedRecords() <= consumer.config.client.channelSize;
  }

  /** A record would end the Fetch, and so let in whoever waits for the link's lock. */
  @Override
  protected boolean isUnhindered() {
    return fetchingOn == null || !fetchingOn.isAwaited();
  }

  @Override
  protected void onAnswered(FetchResponse response) {
    for (Position position : List.copyOf(positions())) {
      Claim claim = consumer.claimOf(position);
      if (PartitionError.find(response.refusals(), position.partition) != null) {
        claim.redispatch(Trigger.ERROR);
      } else {
        claim.onFetched(brokerId);
      }
    }
    consumer.onFetchEnded();
  }

  @Override
  protected void onFailed() {
    List.copyOf(positions())
        .forEach(position -> consumer.claimOf(position).redispatch(Trigger.DISCONNECT));
    consumer.onFetchEnded();
  }
}
