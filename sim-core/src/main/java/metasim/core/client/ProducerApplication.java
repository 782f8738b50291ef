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
import org.jspecify.annotations.Nullable;

/**
 * One thread that hands a {@link Workload}'s records to a producer as they fall due. While {@code
 * send} blocks it falls behind, and afterwards it catches up.
 *
 * <p>With {@code records-per-producer}, it makes a producer when it needs one and closes it after
 * that many records. The last of them does not block it, as each request has a thread of its own.
 */
public final class ProducerApplication implements Client {
  /** A doze ends after this many records at the latest, which bounds the cost of looking ahead. */
  private static final int DOZE_RECORDS_MAX = 32;

  private final ClientContext context;
  private final Function<ClientContext, Producer> library;
  private final Workload workload;
  private final Timer nextRecord;
  private final Runnable onUnblocked = this::unblock;
  private final List<Producer> closing = new ArrayList<>(0);
  private @Nullable Producer producer;
  private int recordsSent;
  private boolean running;
  private boolean blocked;
  private boolean asleep;
  private @Nullable Runnable onDozeEnded;

  public ProducerApplication(ClientContext context, Function<ClientContext, Producer> library) {
    this.context = context;
    this.library = library;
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
    for (; running && workload.dueUs() < context.nowUs(); workload.advance()) {
      context.probe().recordDue();
      new UnassignedRecord(workload.topic(), workload.key(), workload.dueUs())
          .fail(context, RecordFailure.STOPPED);
    }
    running = false;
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
    for (; running && workload.dueUs() < context.nowUs(); workload.advance()) {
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
  public boolean canSleep(Predicate<TopicImage> isOutdated, long brokerIdleLimitUs) {
    return isUntroubled()
        && producer instanceof Skippable sleeper
        && sleeper.canSleep(isOutdated, brokerIdleLimitUs);
  }

  /** From now on its latencies go into the fleet's sample of calm ones. */
  public ProducerApplication watch() {
    context.probe().setCalm(true);
    return this;
  }

  /** Sends no record until {@link #wake}, if its earlier ones have ended. Its timers run on. */
  public boolean trySleep() {
    if (!context.probe().hasOnlyCalmRecords()) {
      return false;
    }
    asleep = true;
    nextRecord.cancel();
    context.probe().setCalm(false);
    return true;
  }

  /** Skips records up to the first that would not simply flow, and then runs {@code onEnded}. */
  public boolean tryDoze(Dozer.Judge judge, long brokerIdleLimitUs, Runnable onEnded) {
    if (!isUntroubled()
        || !(producer instanceof Dozer dozer)
        || !dozer.canDoze(brokerIdleLimitUs)) {
      return false;
    }
    for (int skipped = 0;
        skipped < DOZE_RECORDS_MAX && dozer.wouldFlow(workload.topic(), workload.key(), judge);
        skipped++) {
      workload.advance();
    }
    asleep = true;
    onDozeEnded = onEnded;
    nextRecord.setAt(workload.dueUs());
    return true;
  }

  public boolean isAsleep() {
    return asleep;
  }

  public void wake() {
    context.probe().setCalm(false);
    onDozeEnded = null;
    if (asleep) {
      asleep = false;
      workload.skipTo(context.nowUs());
      run();
    }
  }

  public long idleLimitUs() {
    return producer instanceof Skippable sleeper ? sleeper.idleLimitUs() : Micros.NEVER;
  }

  public void keepAlive() {
    if (producer instanceof Skippable sleeper) {
      sleeper.keepAlive();
    }
  }

  private boolean isUntroubled() {
    return running && !blocked && !context.probe().isFailing();
  }

  private boolean churns() {
    return context.fleet().recordsPerProducer() > 0;
  }

  private void run() {
    running = true;
    nextRecord.setAt(workload.dueUs());
  }

  private void sendDueRecords() {
    if (onDozeEnded != null) {
      onDozeEnded.run();
      onDozeEnded = null;
      asleep = false;
    }
    long nowUs = context.nowUs();
    while (!blocked && workload.dueUs() <= nowUs) {
      Producer current = producer == null ? startProducer() : producer;
      context.probe().recordDue();
      boolean last = churns() && ++recordsSent == context.fleet().recordsPerProducer();
      blocked =
          !current.send(
              workload.topic(), workload.key(), workload.dueUs(), last ? () -> {} : onUnblocked);
      workload.advance();
      if (last) {
        closeProducer();
      }
    }
    if (!blocked) {
      nextRecord.setAt(workload.dueUs());
    }
  }

  private void unblock() {
    if (running) {
      blocked = false;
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
    blocked = false;
  }
}
