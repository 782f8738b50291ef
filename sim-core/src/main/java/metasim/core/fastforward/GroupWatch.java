package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import metasim.core.client.Fleet;
import metasim.core.client.group.ConsumerApplication;
import metasim.core.client.group.ConsumerClient;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Micros;
import metasim.core.metrics.FleetMeter;
import metasim.core.metrics.LatencySample;
import metasim.core.scenario.FleetSpec;

/** Whether one consumer group would get a skipped record at once, and its share of such records. */
final class GroupWatch {
  /** A member that works for more of its time than this builds queues that a sample could miss. */
  private static final double BUSY_SHARE_MAX = 0.5;

  private static final int QUANTILES = 100;

  /** With so few records waiting, a group is caught up, however slowly it is fed. */
  private static final int LAG_RECORDS_MIN = 10;

  private final Fleet fleet;
  private final FleetMeter meter;
  private final LatencySample sample;
  private final FastForward fastForward;
  private final double workUs;

  /** Members that may yet meet trouble. One that rests meets none until the lull ends. */
  private final List<ConsumerClient> restless = new ArrayList<>();

  /** Those with a partition that no member would read at once. */
  private Set<String> troubledTopics = Set.of();

  private boolean watching;
  private boolean steady;
  private double recordsPerS;
  private double uncountedRecords;

  GroupWatch(FastForward fastForward, Fleet fleet, FleetMeter meter) {
    this.fastForward = fastForward;
    this.fleet = fleet;
    this.meter = meter;
    sample = new LatencySample(fastForward.latencyUsMax());
    meter.setSample(sample);
    Delay processTime = fleet.spec().processTime();
    workUs =
        IntStream.range(0, QUANTILES)
            .mapToDouble(index -> processTime.quantileUs((index + 0.5) / QUANTILES))
            .average()
            .orElseThrow();
  }

  FleetSpec spec() {
    return fleet.spec();
  }

  void addFeed(double rate) {
    recordsPerS += rate;
  }

  /** Returns false if it has met new trouble, so that skipping has to end. */
  boolean review() {
    if (!watching) {
      watching = true;
      applications().flatMap(application -> application.consumer().stream()).forEach(restless::add);
    }
    boolean was = steady;
    Set<String> troubledBefore = troubledTopics;
    // A group that has stopped is not steady, as its lag has to grow.
    steady =
        isAbsent()
            || (hasMembers()
                && isCaughtUp()
                && fastForward.takesCommits(spec())
                && membersKeepUp());
    if (steady != was) {
      meter.setSampling(steady);
    }
    return !was || (steady && troubledBefore.containsAll(troubledTopics));
  }

  boolean admitsSkipping(List<String> topics, long nowUs) {
    return steady
        && Collections.disjoint(troubledTopics, topics)
        && (isAbsent() || sample.has(1, nowUs));
  }

  void beginSkipping(long nowUs) {
    if (!isAbsent()) {
      sample.close(nowUs);
    }
  }

  void reset() {
    if (steady) {
      meter.setSampling(false);
    }
    watching = false;
    steady = false;
    restless.clear();
  }

  void addSkipped(double records) {
    uncountedRecords += isAbsent() ? 0 : records;
  }

  void countSkippedRecords() {
    long records = (long) uncountedRecords;
    uncountedRecords -= records;
    meter.skipped(records);
  }

  private boolean membersKeepUp() {
    if (restless.stream().anyMatch(consumer -> !consumer.member().isSteady() || isBusy(consumer))) {
      return false;
    }
    Set<String> troubled = new HashSet<>();
    restless.removeIf(
        consumer -> {
          List<String> own =
              consumer
                  .unread(fastForward::leads)
                  .map(partition -> partition.topic().name())
                  .toList();
          troubled.addAll(own);
          return own.isEmpty() && consumer.member().isResting();
        });
    troubledTopics = troubled;
    return true;
  }

  private boolean isBusy(ConsumerClient consumer) {
    return workUs > 0
        && consumer.member().partitions().stream().mapToDouble(fastForward::recordsPerS).sum()
                * workUs
            > BUSY_SHARE_MAX * Micros.SECOND;
  }

  private boolean isCaughtUp() {
    return meter.lagRecords()
        <= Math.max(LAG_RECORDS_MIN, recordsPerS * Micros.toSeconds(fastForward.latencyUsMax()));
  }

  private boolean hasMembers() {
    return fleet.runningClients() > 0;
  }

  /** Whether it has yet to start, and will then begin at the end of the log. */
  private boolean isAbsent() {
    return fleet.clients().isEmpty()
        || !((ConsumerApplication) fleet.clients().get(0)).group().isOpen();
  }

  private Stream<ConsumerApplication> applications() {
    return fleet.clients().stream().map(ConsumerApplication.class::cast);
  }
}
