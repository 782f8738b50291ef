package metasim.core.fastforward;

import static java.util.Objects.requireNonNull;

import metasim.core.client.ProducerApplication;
import metasim.core.client.Shortcut;
import metasim.core.client.Skippable;
import metasim.core.client.Workload;
import metasim.core.event.ClientProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Topic;
import metasim.core.metrics.LatencySample;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one producer's records are skipped.
 *
 * <ul>
 *   <li>AWAKE: each record is judged as it falls due, and is skipped if its route flows. While
 *       nothing changes, the next few are judged with it.
 *   <li>SAMPLING: all are simulated, and their latencies go into the sample.
 *   <li>ASLEEP: they are a rate, until the cluster changes or one would take a route that is not
 *       quiet.
 * </ul>
 */
final class ClientSkipper implements Shortcut {
  private static final int LOOK_AHEAD_RECORDS_MAX = 256;

  /** A review looks at all of a client's routes, so there is at most one in this time. */
  private static final long REVIEW_US = 100 * Micros.MILLISECOND;

  private enum State {
    AWAKE,
    SAMPLING,
    ASLEEP
  }

  private final FleetSkipper fleet;
  private final ProducerApplication application;
  private final ClientProbe probe;
  private final @Nullable TransactionWatch transactions;
  private State state = State.AWAKE;
  private long nextReviewUs;
  private long simulatedUs = Micros.NEVER;
  private boolean staysInUse;

  /**
   * The partition of the record that ended a look-ahead. A random partitioner must not draw again.
   */
  private int foreseen = Skippable.NONE;

  /** When the last record was due that was skipped early, and that can be taken back. */
  private long readUntilUs = Micros.LONG_AGO;

  /** The same for one that cannot, as it has been sent or is in a log. */
  private long sentUntilUs = Micros.LONG_AGO;

  /** The records that are due up to this time have been counted, and now come again. */
  private long repeatsUntilUs = Micros.LONG_AGO;

  ClientSkipper(FleetSkipper fleet, ProducerApplication application) {
    this.fleet = fleet;
    this.application = application;
    probe = application.context().probe();
    transactions = fleet.watchTransactions(application.context().index());
  }

  @Override
  public boolean skips(Skippable producer, Workload workload) {
    long nowUs = fleet.nowUs();
    int partition = takePartition(producer, workload);
    if (state == State.ASLEEP || workload.dueUs() <= repeatsUntilUs) {
      // It has been counted already: by a sleeper's rate, or when it was skipped early.
      fleet.uncount(workload.topic(), partition);
    }
    if (state == State.ASLEEP) {
      state = State.AWAKE;
      fleet.onWoken();
    }
    if (samples(producer, nowUs)
        || workload.dueUs() < nowUs
        || !trySkip(producer, workload, partition)) {
      simulatedUs = nowUs;
      return false;
    }
    workload.advance();
    if (fleet.maySleep()
        && nowUs > repeatsUntilUs
        && probe.outstandingRecords() == 0
        && producer.isAtRest()
        && !probe.isFailing()) {
      trySleep(producer, workload, nowUs);
    }
    return true;
  }

  @Override
  public boolean bringsForward(Skippable producer, Workload workload) {
    long untilUs = fleet.aheadUntilUs();
    long nowUs = fleet.nowUs();
    if (workload.dueUs() >= untilUs
        || state != State.AWAKE
        || transactions != null
        || nowUs <= repeatsUntilUs
        || fleet.sample.needsSamplers()
        || !producer.ignoresClock()) {
      return false;
    }
    for (; workload.dueUs() < untilUs; workload.advance()) {
      int partition = takePartition(producer, workload);
      if (!trySkip(producer, workload, partition)) {
        foreseen = partition;
        return onlyWaits(producer, workload, nowUs);
      }
    }
    return false;
  }

  /** The cluster has changed, or is about to. */
  void wake() {
    long fromUs = Math.max(fleet.nowUs(), sentUntilUs + 1);
    if (state == State.SAMPLING) {
      setSampling(false);
    } else if (state == State.ASLEEP) {
      application.resume(fromUs);
    } else if (readUntilUs > fromUs) {
      repeatsUntilUs = readUntilUs;
      readUntilUs = Micros.LONG_AGO;
      application.resume(fromUs);
    }
    state = State.AWAKE;
    foreseen = Skippable.NONE;
  }

  void keepAlive() {
    if (state == State.ASLEEP && staysInUse) {
      application.skippable().ifPresent(Skippable::keepAlive);
    }
  }

  private int takePartition(Skippable producer, Workload workload) {
    int partition = foreseen;
    foreseen = Skippable.NONE;
    // Asking makes it track the topic, which it must not do before initTransactions has returned.
    return partition == Skippable.NONE
            && (transactions == null || producer.promptCoordinator() != Skippable.NONE)
        ? producer.partitionOf(workload.topic(), workload.key())
        : partition;
  }

  private boolean samples(Skippable producer, long nowUs) {
    LatencySample sample = fleet.sample;
    if (state == State.SAMPLING && sample.isFull()) {
      setSampling(false);
      nextReviewUs = nowUs;
    } else if (state == State.AWAKE
        && sample.needsSamplers()
        && fleet.isCalm()
        && nowUs >= nextReviewUs) {
      nextReviewUs = nowUs + REVIEW_US;
      if (producer.isAtRest() && producer.isConnected(fleet.routes::isWritable)) {
        setSampling(true);
      }
    }
    return state == State.SAMPLING;
  }

  private void setSampling(boolean on) {
    state = on ? State.SAMPLING : State.AWAKE;
    probe.setSampling(on);
    fleet.onSampling(on);
  }

  private boolean trySkip(Skippable producer, Workload workload, int partition) {
    long nowUs = fleet.nowUs();
    if (partition == Skippable.NONE
        || !fleet.maySkip(nowUs, simulatedUs)
        || (transactions != null && !transactions.flows(producer, nowUs))) {
      return false;
    }
    int leader = producer.promptLeader(workload.topic(), partition);
    if (leader == Skippable.NONE) {
      return false;
    }
    Route route = fleet.routes.of(workload.topic()).route(partition);
    long dueUs = workload.dueUs();
    FleetSkipper.Skip skip = fleet.trySkip(route, leader, dueUs);
    if (skip == FleetSkipper.Skip.NONE) {
      return false;
    }
    if (skip == FleetSkipper.Skip.READ) {
      readUntilUs = dueUs;
    } else if (dueUs > nowUs) {
      sentUntilUs = dueUs;
    }
    probe.skipped(route.partition);
    producer.onSkipped(route.partition, leader, dueUs);
    return true;
  }

  /** Makes the foreseen record due now, if it would only join others that have long been stuck. */
  private boolean onlyWaits(Skippable producer, Workload workload, long nowUs) {
    if (foreseen == Skippable.NONE
        || workload.dueUs() - nowUs > Calm.toleranceUs(probe.stuckUs())
        || !producer.holdsBack(workload.topic(), foreseen)) {
      return false;
    }
    sentUntilUs = workload.dueUs();
    workload.bringForward(nowUs);
    return true;
  }

  private void trySleep(Skippable producer, Workload workload, long nowUs) {
    if (nowUs >= nextReviewUs) {
      nextReviewUs = nowUs + Math.max(REVIEW_US, fleet.calmUs() / 4);
      staysInUse = producer.staysInUse();
      if (staysInUse && producer.isConnected(fleet.routes::isQuiet)) {
        workload.suspend();
        fallAsleep();
        return;
      }
    }
    if (staysInUse ? producer.followsKeys() : producer.ignoresClock()) {
      lookAhead(producer, workload);
    }
  }

  /** Sleeps through a limited number of records, up to the first whose route is not quiet. */
  private void lookAhead(Skippable producer, Workload workload) {
    // A change wastes what lies beyond it, and a calm is likely to last as long again as it has.
    long lengthUs = staysInUse ? fleet.calmUs() : Math.min(fleet.calmUs(), fleet.earlyUseUsMax());
    // The limit is on their number. One on their times would favour short gaps, and bias the rate.
    double expected = fleet.spec().rate() * Micros.toSeconds(lengthUs);
    int recordsMax = (int) Math.min(LOOK_AHEAD_RECORDS_MAX, expected + (staysInUse ? 2 : 0));
    int records = 0;
    while (records < recordsMax && passesQuietly(producer, workload)) {
      workload.advance();
      records++;
    }
    if (records > 0) {
      fallAsleep();
    }
  }

  private boolean passesQuietly(Skippable producer, Workload workload) {
    Topic topic = workload.topic();
    int partition = producer.partitionOf(topic, workload.key());
    Route route = partition == Skippable.NONE ? null : fleet.routes.of(topic).route(partition);
    int leader = route == null ? Skippable.NONE : fleet.routes.quietLeader(route);
    if (leader == Skippable.NONE || leader != producer.promptLeader(topic, partition)) {
      foreseen = partition;
      return false;
    }
    if (!staysInUse) {
      producer.onSkipped(requireNonNull(route).partition, leader, workload.dueUs());
    }
    return true;
  }

  private void fallAsleep() {
    state = State.ASLEEP;
    fleet.onAsleep();
  }
}
