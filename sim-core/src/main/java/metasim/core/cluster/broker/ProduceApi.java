package metasim.core.cluster.broker;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.replica.LeaderReplica;
import metasim.core.cluster.broker.replica.PendingWrite;
import metasim.core.cluster.broker.replica.ReplicaManager;
import metasim.core.cluster.broker.socket.Responder;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.BrokerModel;
import metasim.core.network.Connection;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/** Appends batches. A request that is neither refused nor blocked costs no event or object. */
final class ProduceApi {
  private final BrokerProcess process;
  private final ReplicaManager replicas;
  private final PartitionErrors refusals;
  private final Responder responder;
  private final double appendCostUs;

  ProduceApi(
      BrokerProcess process,
      ReplicaManager replicas,
      PartitionErrors refusals,
      Responder responder) {
    this.process = process;
    this.replicas = replicas;
    this.refusals = refusals;
    this.responder = responder;
    this.appendCostUs = process.costUs(BrokerModel.APPEND_TIME);
  }

  double costUs(ProduceRequest request) {
    return request.batches().size() * appendCostUs;
  }

  void handle(Connection connection, ProduceRequest request, long delayUs) {
    boolean needsIsr = request.acks() == ProduceRequest.ACKS_ALL;
    DelayedProduce troubled = null;
    long replicationUs = 0;
    List<? extends RecordBatch> batches = request.batches();
    for (int i = 0; i < batches.size(); i++) {
      TopicPartition partition = batches.get(i).partition();
      LeaderReplica leadership = replicas.leadership(partition);
      ErrorCode error = check(partition, leadership, needsIsr);
      if (error != ErrorCode.NONE) {
        troubled = troubled == null ? new DelayedProduce(connection) : troubled;
        troubled.refuse(partition, error);
        continue;
      }
      long appendUs = requireNonNull(leadership).append(batches.get(i));
      if (needsIsr && appendUs == LeaderReplica.BLOCKED) {
        troubled = troubled == null ? new DelayedProduce(connection) : troubled;
        troubled.await(partition, leadership);
      } else if (needsIsr) {
        replicationUs = Math.max(replicationUs, appendUs);
      }
    }
    finish(connection, request, troubled, delayUs + replicationUs);
  }

  private ErrorCode check(
      TopicPartition partition, @Nullable LeaderReplica leadership, boolean needsIsr) {
    if (leadership == null || process.cache().partition(partition) == null) {
      return refusals.check(partition, PartitionState.NO_EPOCH, true);
    }
    return needsIsr && leadership.refuseIfUnderMinIsr()
        ? ErrorCode.NOT_ENOUGH_REPLICAS
        : ErrorCode.NONE;
  }

  private void finish(
      Connection connection,
      ProduceRequest request,
      @Nullable DelayedProduce troubled,
      long delayUs) {
    if (request.expectsResponse()) {
      if (troubled == null) {
        responder.respond(connection, ProduceResponse.SUCCESS, delayUs);
      } else {
        troubled.start(delayUs, request.timeoutUs());
      }
    } else if (troubled == null) {
      responder.skip(connection, delayUs);
    } else {
      // The only way to tell a producer that expects no answer to refresh.
      responder.close(connection);
    }
  }

  /** One answer for all partitions, so the slowest holds back the others' results. */
  private final class DelayedProduce implements PendingWrite {
    private final Connection connection;
    private final List<PartitionError> refused = new ArrayList<>();
    private final List<TopicPartition> waiting = new ArrayList<>();
    private long readyUs;

    DelayedProduce(Connection connection) {
      this.connection = connection;
    }

    void refuse(TopicPartition partition, ErrorCode error) {
      refused.add(refusals.of(partition, error));
    }

    void await(TopicPartition partition, LeaderReplica leadership) {
      waiting.add(partition);
      leadership.await(this);
    }

    void start(long delayUs, long timeoutUs) {
      readyUs = process.nowUs() + delayUs;
      if (waiting.isEmpty()) {
        respond();
      } else {
        process.lifetime().after(delayUs + timeoutUs, this::expire);
      }
    }

    @Override
    public void complete(TopicPartition partition, ErrorCode error, long delayUs) {
      if (!waiting.remove(partition)) {
        return;
      }
      if (error != ErrorCode.NONE) {
        refuse(partition, error);
      }
      readyUs = Math.max(readyUs, process.nowUs() + delayUs);
      if (waiting.isEmpty()) {
        respond();
      }
    }

    @Override
    public boolean isDone() {
      return waiting.isEmpty();
    }

    private void expire() {
      while (!waiting.isEmpty()) {
        complete(waiting.get(0), ErrorCode.REQUEST_TIMED_OUT, 0);
      }
    }

    private void respond() {
      responder.respond(
          connection,
          refused.isEmpty() ? ProduceResponse.SUCCESS : new ProduceResponse(refused),
          readyUs - process.nowUs());
    }
  }
}
