package metasim.core.event;

import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.WaitReason;
import metasim.core.protocol.Api;
import metasim.core.protocol.ClientFailure;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.Request;

/** Where one client reports what it does and suffers. It only listens. */
public interface ClientProbe {
  /** In place of a broker's id, for a wait that concerns none. */
  int NO_BROKER = -1;

  void metadataRequest(Trigger trigger);

  void connectionAttempt();

  void error(Api api, ErrorCode error);

  void error(ClientFailure failure);

  /** A broker has begun to refuse a partition because the client's idea of its leader is wrong. */
  void routingError();

  /** A producer's record has fallen due. It must end as delivered, failed or pending, once. */
  void recordDue();

  /** Records that were due and have not ended. It means nothing for a consumer. */
  long outstandingRecords();

  /** For how long it has had outstanding records, with no error and with none of them ending. */
  long stuckUs();

  /** The broker acknowledged the batch. */
  void delivered(RecordBatch batch);

  /**
   * A consumer's application was done with the batch's records at even steps between these times.
   */
  void processed(RecordBatch batch, long firstUs, long lastUs);

  /** The application was told that the batch is lost. */
  void failed(RecordBatch batch, RecordFailure failure);

  /** Records that had been acknowledged are lost with their transaction. */
  void aborted(long records, RecordFailure failure);

  /** The leader of this partition coordinates the client's transactions. */
  void transactsThrough(TopicPartition statePartition);

  /** From then until now, so many lookups have named a coordinator that it could not reach. */
  void lookedUpInVain(int brokerId, long fromUs, long lookups);

  /** The run has ended with the batch neither delivered nor failed. */
  void pending(RecordBatch batch);

  /** The same for a record that has no partition yet. */
  default void pending(Topic topic, long dueUs) {
    pending(new RecordBatch(TopicPartition.unpartitioned(topic), dueUs, 0));
  }

  /**
   * Since {@code fromUs}, the records in the scope wait for this reason, and will until the scope
   * is given another or is {@link #released}.
   */
  void heldUp(WaitScope scope, long fromUs, WaitReason reason, int brokerId);

  void released(WaitScope scope, int brokerId);

  /** The process has died. Each record that the action reports as {@link #pending} has failed. */
  void killed(Runnable reportPending);

  /** The application has stopped, so it does not count as failing. */
  void closed();

  /** The scenario starts or stops the application. Not called for a warm start. */
  void setRunning(boolean running);

  /** The application has closed its producer, and the metadata cache has gone with it. */
  void cacheDropped();

  /** A request has been answered, has been written and needs no answer, or is lost. */
  void requestEnded(int brokerId, Request request, long sentUs, boolean lost);

  /** While it is sampling, the latencies of its new records go into its fleet's sample. */
  void setSampling(boolean calm);

  /** Fast-forward takes a record of the partition for delivered. */
  void skipped(TopicPartition partition);

  /** Whether its records have been failing, and the next is likely to. */
  boolean isFailing();

  /** Ask before building an event to {@link #emit}: few runs trace or observe any client. */
  boolean isTraced();

  void emit(ClientEvent event);
}
