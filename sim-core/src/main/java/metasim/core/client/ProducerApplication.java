package metasim.core.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.model.ClientModel;
import metasim.core.model.Thresholds;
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
   * STOPPED to SENDING: the fleet starts this client. SENDING to BLOCKED and back: {@code send}
   * waits for metadata or memory. SENDING to HELD and back: it commits a transaction. Any to
   * STOPPED: it is closed.
   */
  private enum State {
    STOPPED,
    SENDING,
    BLOCKED,
    HELD
  }

  private final ClientContext context;
  private final Function<ClientContext, Producer> library;
  private final Workload workload;

  private final boolean timesFromSend;
  private final Runnable onUnblocked = this::unblock;
  private final List<Producer> closing = new ArrayList<>(0);
  private @Nullable Producer producer;
  private Timer nextRecord;
  private int recordsSent;
  private State state = State.STOPPED;
  private @Nullable Shortcut shortcut;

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
    // A timer dies with its process.
    nextRecord = context.clock().timer(this::sendDueRecords);
    if (!churns()) {
      startProducer();
    }
    workload.startAt(context.nowUs());
    run();
  }

  @Override
  public void close() {
    // What falls due during a usual commit has not been taken on, and so cannot fail.
    long graceUs =
        state == State.HELD ? context.surroundings().model().micros(Thresholds.STALL) : 0;
    long untilUs = context.nowUs() - graceUs;
    for (; state != State.STOPPED && workload.dueUs() < untilUs; workload.advance()) {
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
  public void kill() {
    context.probe().killed(this::reportHeld);
    closing.forEach(Producer::onKilled);
    if (producer != null) {
      producer.onKilled();
    }
    closing.clear();
    producer = null;
    close();
  }

  @Override
  public void reportPending() {
    reportHeld();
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

  public ClientContext context() {
    return context;
  }

  public void setShortcut(Shortcut offered) {
    shortcut = offered;
  }

  /** Empty while it is stopped, or if its library cannot skip records. */
  public Optional<Skippable> skippable() {
    return producer instanceof Skippable skippable ? Optional.of(skippable) : Optional.empty();
  }

  /** The {@link Shortcut} has moved the workload on too far. It goes on from that time instead. */
  public void resume(long fromUs) {
    if (state == State.SENDING) {
      workload.skipTo(fromUs);
      run();
    }
  }

  private void reportHeld() {
    closing.forEach(Producer::reportPending);
    if (producer != null) {
      producer.reportPending();
    }
  }

  private boolean churns() {
    return context.fleet().recordsPerProducer() > 0;
  }

  private void run() {
    state = State.SENDING;
    nextRecord.setAt(workload.dueUs());
  }

  private void sendDueRecords() {
    long nowUs = context.nowUs();
    while (state == State.SENDING && (workload.dueUs() <= nowUs || bringsForward())) {
      Producer current = usableProducer();
      if (shortcut != null
          && current instanceof Skippable skippable
          && shortcut.skips(skippable, workload)) {
        continue;
      }
      if (current.holdsCaller(onUnblocked)) {
        state = State.HELD;
        return;
      }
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

  private boolean bringsForward() {
    return shortcut != null
        && producer instanceof Skippable skippable
        && shortcut.bringsForward(skippable, workload);
  }

  private void unblock() {
    if (state != State.STOPPED) {
      state = State.SENDING;
      // Through the timer, so that the producer is not entered from inside itself.
      nextRecord.setAfter(0);
    }
  }

  private Producer usableProducer() {
    if (producer != null && producer.isBroken()) {
      closeProducer();
    }
    return producer == null ? startProducer() : producer;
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
      context.probe().cacheDropped();
    }
    producer = null;
  }
}
