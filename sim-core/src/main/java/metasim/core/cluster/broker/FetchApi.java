package metasim.core.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.replica.LeaderReplica;
import metasim.core.cluster.broker.replica.PartitionLog;
import metasim.core.cluster.broker.replica.PendingRead;
import metasim.core.cluster.broker.replica.Replica;
import metasim.core.cluster.broker.replica.ReplicaManager;
import metasim.core.cluster.broker.socket.Responder;
import metasim.core.initial.Racks;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.NetworkModel;
import metasim.core.network.Connection;
import metasim.core.network.Lull;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchRequest;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.OffsetsRequest;
import metasim.core.protocol.OffsetsResponse;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.PartitionOffset;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/** Serves consumers, and holds a Fetch until it has enough bytes, an error or no time left. */
final class FetchApi {
  private static final FetchResponse NOTHING = new FetchResponse(List.of(), List.of(), List.of());

  private final BrokerProcess process;
  private final ReplicaManager replicas;

  private final Responder responder;
  private final Racks racks;

  /** The fleets whose requests carry {@code read_committed}. */
  private final BitSet readCommitted = new BitSet();

  /** Fetches start at another partition each time, so that a full answer starves none. */
  private int rotation;

  FetchApi(BrokerProcess process, ReplicaManager replicas, Responder responder) {
    this.process = process;
    this.replicas = replicas;

    this.responder = responder;
    racks = new Racks(process.scenario().cluster());
    List<FleetSpec> fleets = process.scenario().fleets();
    for (int fleet = 0; fleet < fleets.size(); fleet++) {
      readCommitted.set(fleet, fleets.get(fleet).readsCommitted());
    }
  }

  void handle(Connection connection, FetchRequest request, long delayUs) {
    DelayedFetch fetch = new DelayedFetch(connection, request, process.nowUs() + delayUs);
    fetch.tryComplete(request.maxWaitUs() <= 0 || request.positions().isEmpty());
    if (!fetch.isDone()) {
      for (FetchRequest.Position position : request.positions()) {
        requireNonNull(replicas.replica(position.partition())).watch(fetch);
      }
      process.lifetime().after(delayUs + request.maxWaitUs(), fetch::expire);
    }
  }

  void handle(Connection connection, OffsetsRequest request, long delayUs) {
    List<PartitionOffset> offsets = new ArrayList<>();
    List<PartitionError> errors = new ArrayList<>();
    for (FetchRequest.Position position : request.positions()) {
      TopicPartition partition = position.partition();
      ErrorCode error = replicas.check(partition, position.leaderEpoch(), true);
      if (error == ErrorCode.NONE) {
        Replica replica = requireNonNull(replicas.replica(partition));
        boolean stable = request.api() == Api.LIST_OFFSETS && readsCommitted(connection);
        offsets.add(new PartitionOffset(partition, readableOffset(replica, stable)));
      } else {
        errors.add(new PartitionError(partition, error, null));
      }
    }
    responder.respond(connection, new OffsetsResponse(offsets, errors), delayUs);
  }

  private boolean readsCommitted(Connection connection) {
    int fleet = connection.client().id().fleet();
    return fleet >= 0 && readCommitted.get(fleet);
  }

  private static long readableOffset(Replica replica, boolean stable) {
    return stable ? replica.lastStableOffset() : replica.highWatermark();
  }

  private final class DelayedFetch implements PendingRead {
    private final Connection connection;
    private final FetchRequest request;
    private final long handledAtUs;
    private boolean done;
    private Lull.@Nullable Repeat repeat;

    DelayedFetch(Connection connection, FetchRequest request, long handledAtUs) {
      this.connection = connection;
      this.request = request;
      this.handledAtUs = handledAtUs;
    }

    @Override
    public void recheck() {
      tryComplete(false);
      if (repeat != null) {
        repeat.end();
      }
    }

    /** In a lull, an empty answer and the next Fetch would change nothing, so this one stays. */
    void expire() {
      if (done) {
        return;
      }
      Lull lull = process.network().lull(connection.client().id());
      if (!lull.isOn()
          || process.failsRequests()
          || !connection.mayRepeat()
          || waitsAtUntoldFollower()
          || read().response() != NOTHING) {
        tryComplete(true);
        return;
      }
      long roundTripUs = 2 * process.sampler(NetworkModel.DELAY).medianUs();
      repeat = lull.repeat(process.nowUs(), request.maxWaitUs() + roundTripUs, this::expireInPhase);
      connection.setRepeat(repeat);
    }

    /** No write ends such a wait, so only the next Fetch finds what has come meanwhile. */
    private boolean waitsAtUntoldFollower() {
      return !replicas.tellsFollowers()
          && request.positions().stream()
              .anyMatch(position -> replicas.leaderReplica(position.partition()) == null);
    }

    private void expireInPhase(long sentUs) {
      connection.onRepeatEnded();
      if (!done) {
        process
            .lifetime()
            .at(Math.max(process.nowUs(), sentUs + request.maxWaitUs()), () -> tryComplete(true));
      }
    }

    private Reading read() {
      Reading reading =
          new Reading(
              request, readsCommitted(connection), Math.max(0, handledAtUs - process.nowUs()));
      List<FetchRequest.Position> positions = request.positions();
      for (int i = 0; i < positions.size(); i++) {
        reading.add(positions.get(Math.floorMod(rotation + i, positions.size())));
      }
      return reading;
    }

    @Override
    public boolean isDone() {
      return done;
    }

    void tryComplete(boolean expired) {
      if (done) {
        return;
      }
      Reading reading = read();
      rotation += reading.isFull ? 1 : 0;
      if (expired
          || reading.isFull
          || reading.bytes >= request.minBytes()
          || !reading.errors.isEmpty()
          || !reading.redirects.isEmpty()) {
        done = true;
        responder.respond(connection, reading.response(), reading.bytes, reading.delayUs);
      }
    }
  }

  /** What the partitions of a Fetch hold at this moment. */
  private final class Reading {
    final List<PartitionOffset> reached = new ArrayList<>();
    final List<PartitionError> errors = new ArrayList<>();
    final List<FetchResponse.Redirect> redirects = new ArrayList<>();
    final FetchRequest request;
    final boolean stable;
    long bytes;
    long delayUs;
    boolean isFull;

    Reading(FetchRequest request, boolean stable, long delayUs) {
      this.stable = stable;
      this.request = request;
      this.delayUs = delayUs;
    }

    void add(FetchRequest.Position position) {
      TopicPartition partition = position.partition();
      int epoch = position.leaderEpoch();
      ErrorCode error =
          replicas.check(
              partition, epoch, epoch == PartitionState.NO_EPOCH && request.rack().isEmpty());
      if (error != ErrorCode.NONE) {
        errors.add(replicas.withHint(partition, error));
      } else if (position.offset() != FetchRequest.LATEST) {
        Replica replica = requireNonNull(replicas.replica(partition));
        OptionalInt follower =
            replica.leaderReplica() == null
                ? OptionalInt.empty()
                : racks.follower(replica.state(), request.rack());
        if (follower.isPresent() && process.cache().brokers().find(follower.getAsInt()) != null) {
          redirects.add(new FetchResponse.Redirect(partition, follower.getAsInt()));
        } else {
          read(replica, position.offset());
        }
      }
    }

    FetchResponse response() {
      return reached.isEmpty() && errors.isEmpty() && redirects.isEmpty()
          ? NOTHING
          : new FetchResponse(reached, errors, redirects);
    }

    private void read(Replica replica, long offset) {
      long endOffset = readableOffset(replica, stable);
      if (offset >= endOffset) {
        return;
      }
      PartitionLog log = replica.log();
      long room = Math.min(request.partitionBytesMax(), request.bytesMax() - bytes);

      long size = log.bytesBetween(offset, endOffset);
      if (size > room) {
        isFull = true;
        endOffset =
            Math.max(
                log.offsetWithin(offset, endOffset, room), reached.isEmpty() ? offset + 1 : offset);
        size = log.bytesBetween(offset, endOffset);
      }
      if (endOffset == offset) {
        return;
      }
      bytes += size;
      reached.add(new PartitionOffset(replica.partition(), endOffset));
      LeaderReplica leader = replica.leaderReplica();
      if (leader != null) {
        delayUs = Math.max(delayUs, leader.replicationDelayUs());
      }
    }
  }
}
