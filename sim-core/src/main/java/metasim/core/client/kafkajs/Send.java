package metasim.core.client.kafkajs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import metasim.core.client.UnassignedRecord;
import metasim.core.event.ClientEvent;
import metasim.core.event.RecordFailure;
import metasim.core.event.Trigger;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.RecordBatch;
import org.jspecify.annotations.Nullable;

/** One call of {@code producer.send}, with one record. Each try partitions the record again. */
final class Send {
  private final KafkaJsProducer producer;
  private final Cluster cluster;
  private final UnassignedRecord record;
  private @Nullable RecordBatch batch;

  Send(KafkaJsProducer producer, UnassignedRecord record) {
    this.producer = producer;
    this.cluster = producer.cluster;
    this.record = record;
  }

  void start() {
    Retrier.run(producer.loop, this::attempt, this::end);
  }

  void fail(RecordFailure reason) {
    if (batch == null) {
      record.fail(producer.context, reason);
    } else {
      producer.context.probe().failed(batch, reason);
    }
    producer.onEnded(this);
  }

  void reportPending() {
    if (batch == null) {
      producer.context.probe().pending(record.topic(), record.dueUs());
    } else {
      producer.context.probe().pending(batch);
    }
  }

  private void attempt(Retrier retrier) {
    RecordBatch earlier = batch;
    if (earlier != null) {
      producer.context.emit(
          () -> new ClientEvent.Retrying(earlier.partition(), 1, retrier.retries()));
    }
    Callback retry = retrier::retry;
    Callback tried = failure -> recover(failure, retrier);
    cluster.addTopics(
        List.of(record.topic()),
        retry.onSuccess(() -> cluster.refreshIfNecessary(tried.onSuccess(() -> route(tried)))));
  }

  private void route(Callback done) {
    TopicImage topic = cluster.topic(record.topic());
    if (topic == null) {
      done.run(Failure.of(Failure.Kind.METADATA_NOT_LOADED));
      return;
    }
    int partition = producer.takePartition(topic, record.key());
    if (batch == null || batch.partition().partition() != partition) {
      batch =
          new RecordBatch(
              record.topic().partition(partition),
              record.dueUs(),
              producer.context.fleet().recordBytes());
    }
    RecordBatch routed = batch;
    cluster.withBroker(
        topic.partition(partition).leader(),
        broker ->
            producer.sequences.inTurn(
                broker.id, routed, (numbered, sent) -> produce(broker, numbered, sent), done),
        done);
  }

  private void produce(Broker broker, RecordBatch numbered, Callback done) {
    KafkaJsConfig config = producer.loop.config;
    TopicPartition partition = numbered.partition();
    broker.request(
        new ProduceRequest(config.acks, config.brokerTimeoutUs, List.of(numbered)),
        0,
        answer -> {
          PartitionError refusal =
              answer instanceof ProduceResponse response ? response.refusalOf(partition) : null;
          if (refusal == null) {
            producer.refusals.served(partition);
            done.run(null);
          } else {
            producer.refusals.failed(broker.general(), Api.PRODUCE, partition, refusal.error());
            done.run(Failure.ofAnswer(refusal.error()));
          }
        },
        done);
  }

  /** Refreshes before the wait. After a timeout it does not, and so it tries the same broker. */
  private void recover(@Nullable Failure failure, Retrier retrier) {
    if (failure == null) {
      retrier.end(null);
      return;
    }
    Broker closedBy = failure.closedBy();
    if (closedBy != null) {
      cluster.forget(closedBy);
    }
    Callback retry = retrier::retry;
    Trigger trigger = failure.kind() == Failure.Kind.PROTOCOL ? Trigger.ERROR : Trigger.DISCONNECT;
    Runnable refresh = () -> cluster.refresh(trigger, retry.onSuccess(() -> retry.run(failure)));
    if (!cluster.pool.isConnected()) {
      cluster.pool.connect(retry.onSuccess(refresh));
    } else if (failure.isRetriable()
        && failure.kind() != Failure.Kind.REQUEST_TIMEOUT
        && failure.kind() != Failure.Kind.BROKER_NOT_FOUND) {
      refresh.run();
    } else {
      retry.run(failure);
    }
  }

  private void end(@Nullable Failure failure) {
    if (failure == null) {
      producer.context.probe().delivered(requireNonNull(batch));
      producer.onEnded(this);
      return;
    }
    Failure root = failure.root();
    if (root.kind() == Failure.Kind.LOCK_TIMEOUT) {
      fail(RecordFailure.LOCK_TIMEOUT);
    } else if (root.code() == ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER) {
      fail(RecordFailure.BAD_SEQUENCE);
    } else {
      fail(RecordFailure.NO_RETRY_LEFT);
    }
  }
}
