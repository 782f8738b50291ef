package metasim.core.fastforward;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.TreeSet;
import metasim.core.kernel.Micros;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/** Whether the cluster has come to rest, and when the scenario will next disturb it. */
final class Calm {
  /** Judging what has been troubled costs more than skipping a few records one by one. */
  private static final long LOOK_US_MIN = 250 * Micros.MILLISECOND;

  /** What has lasted for some time is blurred by at most one part in so many of that time. */
  static final int RESOLUTION = 32;

  private final long measureFromUs;
  private final long endUs;
  private final TreeSet<Long> faultTimesUs = new TreeSet<>();
  private ClusterImage image;
  private long nextFaultUs;
  private long changedUs = Micros.LONG_AGO;
  private long changedVersion;
  private int era;
  private long commitAwaitedUntilUs = Micros.LONG_AGO;
  private long settledUs = Micros.NEVER;

  Calm(Scenario scenario, ClusterImage initial) {
    image = initial;
    measureFromUs = Micros.of(scenario.measureFrom());
    endUs = Micros.of(scenario.duration());
    scenario.events().forEach(event -> faultTimesUs.add(Micros.of(event.at())));
    faultTimesUs.add(Micros.NEVER);
    nextFaultUs = faultTimesUs.first();
  }

  /** How far a record may be moved in time, where nothing has changed for so long. */
  static long toleranceUs(long unchangedUs) {
    return Math.min(unchangedUs / RESOLUTION, FastForward.LEAD_US);
  }

  /** No record that is due from then on may be counted now, as the metrics begin or end there. */
  long horizonUs(long nowUs) {
    return nowUs < measureFromUs ? measureFromUs : endUs;
  }

  /** A judgement of a route holds only in the era in which it was made. */
  int era() {
    return era;
  }

  void endEra() {
    era++;
  }

  Set<Long> faultTimesUs() {
    return faultTimesUs.headSet(Micros.NEVER);
  }

  long untilFaultUs(long nowUs) {
    if (nowUs > nextFaultUs) {
      nextFaultUs = requireNonNull(faultTimesUs.ceiling(nowUs));
    }
    return nextFaultUs - nowUs;
  }

  void onFault(long nowUs) {
    commitAwaitedUntilUs = nowUs + FastForward.LEAD_US;
  }

  /** Whether a fault has just begun, and no leader has moved for it yet. */
  boolean awaitsCommit(long nowUs) {
    return nowUs < commitAwaitedUntilUs;
  }

  boolean isSettled() {
    return settledUs != Micros.NEVER;
  }

  /** Since when it has been settled; NEVER while it is not. */
  long settledUs() {
    return settledUs;
  }

  long changedUs() {
    return changedUs;
  }

  /** The metadata's version at the last change. Later commits, which grow ISRs, trouble nobody. */
  long changedVersion() {
    return changedVersion;
  }

  /** When to look again at something that is not quiet. The longer it has not been, the later. */
  long nextLookUs(long nowUs) {
    return nowUs + Math.max(LOOK_US_MIN, Math.min(nowUs - changedUs, nowUs) / 8);
  }

  /**
   * Whether the commit takes a leader or an in-sync replica from any partition, or ends its epoch.
   */
  boolean isDisturbedBy(ClusterImage committed) {
    ClusterImage before = image;
    image = committed;
    boolean disturbs =
        before.topics().stream()
            .anyMatch(topic -> isDisturbed(topic, committed.topic(topic.topic())));
    commitAwaitedUntilUs = disturbs ? Micros.LONG_AGO : commitAwaitedUntilUs;
    return disturbs;
  }

  private static boolean isDisturbed(TopicImage before, @Nullable TopicImage after) {
    if (after == null
        || after.id() != before.id()
        || after.partitionCount() != before.partitionCount()) {
      return true;
    }
    for (int partition = 0; after != before && partition < before.partitionCount(); partition++) {
      PartitionState was = before.partition(partition);
      PartitionState is = after.partition(partition);
      if (is != was
          && was.hasLeader()
          && (is.leaderEpoch() != was.leaderEpoch() || !is.isr().containsAll(was.isr()))) {
        return true;
      }
    }
    return false;
  }

  void settle(long nowUs) {
    settledUs = Math.min(settledUs, nowUs);
  }

  void disturb(long nowUs) {
    endEra();
    changedUs = nowUs;
    changedVersion = image.version();
    settledUs = Micros.NEVER;
  }
}
