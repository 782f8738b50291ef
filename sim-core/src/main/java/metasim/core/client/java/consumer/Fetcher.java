package metasim.core.client.java.consumer;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import metasim.core.client.group.Processor;
import metasim.core.client.java.NodeChannel;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchRequest;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.PartitionOffset;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one Fetch under way to each leader, for the partitions with no records buffered. There is
 * no backoff: a refused fetch is repeated every round trip until the metadata changes.
 */
final class Fetcher {
  private final Session session;
  private final Positions positions;
  private final Processor processor;
  private final BitSet busyBrokers = new BitSet();
  private Map<BrokerInfo, List<Position>> fetchable = Map.of();

  /** The brokers whose next Fetch will have other partitions than the one that is under way. */
  private final BitSet outdatedFetches = new BitSet();

  private final List<FetchResponse> buffered = new ArrayList<>();

  Fetcher(Session session, Positions positions, Processor processor) {
    this.session = session;
    this.processor = processor;
    this.positions = positions;
  }

  void sendFetches() {
    if (fetchable != positions.fetchableByLeader()) {
      fetchable = positions.fetchableByLeader();
      outdatedFetches.or(busyBrokers);
    }
    fetchable.forEach(this::fetchFrom);
  }

  /** Looks at the answers that have come, as only {@code poll} does. */
  void collect() {
    for (FetchResponse response : buffered) {
      response.reached().forEach(this::collect);
      response.refusals().forEach(this::handleRefusal);
    }
    buffered.clear();
  }

  // No timer marks the end of a reconnect backoff, so the next attempt waits for some other pass.
  private void fetchFrom(BrokerInfo leader, List<Position> led) {
    if (busyBrokers.get(leader.index()) && outdatedFetches.get(leader.index())) {
      session.client().node(leader).awaitAnswer();
    }
    NodeChannel node = busyBrokers.get(leader.index()) ? null : session.client().node(leader);
    if (node == null || Requests.isUnavailable(node)) {
      return;
    }
    List<FetchRequest.Position> wanted = new ArrayList<>(led.size());
    for (Position position : led) {
      if (position.bufferedRecords() == 0) {
        wanted.add(position.asRequest());
      }
    }
    if (wanted.isEmpty()) {
      return;
    }
    ConsumerConfig config = session.config();
    busyBrokers.set(leader.index());
    outdatedFetches.set(leader.index(), wanted.size() < led.size());
    session
        .requests()
        .send(
            node,
            new FetchRequest(
                wanted,
                config.fetchWaitUs(),
                config.fetchBytesMin(),
                config.partitionBytesMax(),
                config.fetchBytesMax()),
            FetchResponse.class,
            response -> {
              busyBrokers.clear(leader.index());
              buffered.add(response);
              response.refusals().forEach(refusal -> noteRefusal(node, refusal));
            },
            () -> {
              busyBrokers.clear(leader.index());
              session.probe().error(Api.FETCH, ErrorCode.NETWORK_EXCEPTION);
            });
  }

  private void collect(PartitionOffset reached) {
    Position position = fetching(reached.partition());
    if (position != null && processor.add(position, reached.offset())) {
      position.hasOffsetEpoch = true;
      session.refusals().served(position.partition);
    }
  }

  private void noteRefusal(NodeChannel node, PartitionError refusal) {
    session.refusals().failed(node, Api.FETCH, refusal.partition(), refusal.error());
    session.metadata().followHint(refusal);
    Position position = positions.get(refusal.partition());
    if (position != null) {
      positions.followMetadata(position);
    }
  }

  // A hint has put its partition up for validation by now, so a refusal with one asks for nothing.
  private void handleRefusal(PartitionError refusal) {
    if (refusal.error().isInvalidMetadata() && fetching(refusal.partition()) != null) {
      session.metadata().requestUpdateAfterRefusal();
    }
  }

  private @Nullable Position fetching(TopicPartition partition) {
    Position position = positions.get(partition);
    return position != null && position.state == Position.State.FETCHING ? position : null;
  }
}
