package metasim.core.client;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicImage;
import metasim.core.model.ClientModel;
import org.jspecify.annotations.Nullable;

/**
 * One thread that hands a {@link Workload}'s records to a producer as they fall due. While {@code
 * send} blocks it falls behind, and afterwards it catches up.
 *
 * <p>With {@code records-per-producer}, it makes a producer when it needs one and closes it after
 * that many records. The last of them does not block it, as each request has a thread of its own.
 */
public final class ProducerApplication implements Client {
  /**
   * Skipping healthy routes ends after this many records at the latest, which bounds the cost of
   * looking ahead.
   */
  private static final int LOOK_AHEAD_RECORDS_MAX = 32;

  /**
   * STOPPED to SENDING: the fleet starts this client. SENDING to BLOCKED and back: {@code send}
   * waits for metadata or memory. SENDING to SKIPPING and back: fast-forward. Any to STOPPED: it is
   * closed.
   */
  private enum State {
    STOPPED,
    SENDING,
    BLOCKED,
    SKIPPING
  }

  private final ClientContext context;
  private final Function<ClientContext, Producer> library;
  private final Workload workload;
  private final Timer nextRecord;
  private final boolean timesFromSend;
  private final Runnable onUnblocked = this::unblock;
  private final List<Producer> closing = new ArrayList<>(0);
  private @Nullable Producer producer;
  private int recordsSent;
  private State state = State.STOPPED;
  private @Nullable Runnable onSkipEnded;

  public ProducerApplication(ClientContext context, Function<ClientContext, Producer> library) {
    this.context = context;
    this.library = library;
    timesFromSend = context.surroundings().model().get(ClientModel.LATENCY_FROM_SEND);
    workload = new Workload(context.fleet(), context.topics(), context.random("workload"));
    nextRecord = context.clock().timer(this::sendDueRecords);
  }

  @Override
  public void startWarm(ClusterImage image) {
    if (!churns()) {
      producer = library.apply(context);
      producer.startWarm(image);
    }
    run();
  }

  @Override
  public void start() {
    if (!churns()) {
      startProducer();
    }
    workload.startAt(context.nowUs());
    run();
  }

  @Override
  public void close() {
    for (; state != State.STOPPED && workload.dueUs() < context.nowUs(); workload.advance()) {
      context.probe().recordDue();
      new UnassignedRecord(workload.topic(), workload.key(), workload.dueUs())
          .fail(context, RecordFailure.STOPPED);
    }
    state = State.STOPPED;
    nextRecord.cancel();
    closeProducer();
    context.probe().closed();
  }

  @Override
  public void reportPending() {
    closing.forEach(Producer::reportPending);
    if (producer != null) {
      producer.reportPending();
    }
    for (; state != State.STOPPED && workload.dueUs() < context.nowUs(); workload.advance()) {
      context.probe().recordDue();
      context.probe().pending(workload.topic(), workload.dueUs());
    }
    if (context.probe().outstandingRecords() != 0) {
      throw new IllegalStateException(
          context.endpoint().name()
              + " cannot account for "
              + context.probe().outstandingRecords()
              + " records");
    }
  }

  @Override
  public void checkInvariants() {
    if (producer != null) {
      producer.checkInvariants();
    }
  }

  /** Whether nothing but acknowledgements would come of its next records. */
  public boolean canSkip(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs) {
    return isUntroubled()
        && producer instanceof Skippable skippable
        && skippable.canSkip(isOutdated, brokerIdleLimitUs);
  }

  /** From now on its latencies go into the fleet's sample. */
  public ProducerApplication startSampling() {
    context.probe().setSampling(true);
    return this;
  }

  /** Sends no record until {@link #resume}, if its earlier ones have ended. Its timers run on. */
  public boolean trySkip() {
    if (!context.probe().hasOnlySampledRecords()) {
      return false;
    }
    state = State.SKIPPING;
    nextRecord.cancel();
    return true;
  }

  /** Skips records up to the first that would not simply flow, and then runs {@code onEnded}. */
  public boolean trySkipHealthyRoutes(
      RouteSkippable.Judge judge, long brokerIdleLimitUs, Runnable onEnded) {
    if (!isUntroubled()
        || !(producer instanceof RouteSkippable skippable)
        || !skippable.canSkipHealthyRoutes(brokerIdleLimitUs)) {
      return false;
    }
    for (int skipped = 0;
        skipped < LOOK_AHEAD_RECORDS_MAX
            && skippable.wouldFlow(workload.topic(), workload.key(), judge);
        skipped++) {
      workload.advance();
    }
    state = State.SKIPPING;
    onSkipEnded = onEnded;
    nextRecord.setAt(workload.dueUs());
    return true;
  }

  public boolean isSkipping() {
    return state == State.SKIPPING;
  }

  public void resume() {
    context.probe().setSampling(false);
    onSkipEnded = null;
    if (isSkipping()) {
      workload.skipTo(context.nowUs());
      run();
    }
  }

  public long idleLimitUs() {
    return producer instanceof Skippable skippable ? skippable.idleLimitUs() : Micros.NEVER;
  }

  public void keepAlive() {
    if (producer instanceof Skippable skippable) {
      skippable.keepAlive();
    }
  }

  private boolean isUntroubled() {
    return state == State.SENDING && !context.probe().isFailing();
  }

  private boolean churns() {
    return context.fleet().recordsPerProducer() > 0;
  }

  private void run() {
    state = State.SENDING;
    nextRecord.setAt(workload.dueUs());
  }

  private void sendDueRecords() {
    if (onSkipEnded != null) {
      onSkipEnded.run();
      onSkipEnded = null;
      state = State.SENDING;
    }
    long nowUs = context.nowUs();
    while (state == State.SENDING && workload.dueUs() <= nowUs) {
      Producer current = producer == null ? startProducer() : producer;
      context.probe().recordDue();
      boolean last = churns() && ++recordsSent == context.fleet().recordsPerProducer();
      boolean taken =
          current.send(
              workload.topic(),
              workload.key(),
              timesFromSend ? nowUs : workload.dueUs(),
              last ? () -> {} : onUnblocked);
      workload.advance();
      if (last) {
        closeProducer();
      } else if (!taken) {
        state = State.BLOCKED;
      }
    }
    if (state == State.SENDING) {
      nextRecord.setAt(workload.dueUs());
    }
  }

  private void unblock() {
    if (state != State.STOPPED) {
      state = State.SENDING;
      // Through the timer, so that the producer is not entered from inside itself.
      nextRecord.setAfter(0);
    }
  }

  private Producer startProducer() {
    Producer started = library.apply(context);
    producer = started;
    recordsSent = 0;
    started.start();
    return started;
  }

  private void closeProducer() {
    closing.removeIf(Producer::isClosed);
    if (producer != null) {
      closing.add(producer);
      producer.close();
    }
    producer = null;
  }
}
