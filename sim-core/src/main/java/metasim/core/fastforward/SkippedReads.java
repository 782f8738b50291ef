package metasim.core.fastforward;

import java.util.BitSet;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.Cursor;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metrics.FleetMeter;

/** The skipped records that one group is taken to have read, and has yet to count or to commit. */
final class SkippedReads {
  private final Clock clock;
  private final Members members;
  private final FleetMeter meter;

  /** The members that have yet to hear that they have something to commit. */
  private final BitSet moved = new BitSet();

  private final Timer tellMoved;
  private double uncountedRecords;
  private double uncommittedRecords;

  SkippedReads(Clock clock, Members members, FleetMeter meter) {
    this.clock = clock;
    this.members = members;
    this.meter = meter;
    tellMoved = clock.timer(this::tellMoved);
  }

  void add(double records) {
    uncountedRecords += members.isAbsent() ? 0 : records;
  }

  void count() {
    long records = Math.max(0, (long) uncountedRecords);
    uncountedRecords -= records;
    meter.skipped(records);
  }

  /** The route's records have been skipped for so long. Marks those since the last commit. */
  void leaveUncommitted(Route route, long skippedUs) {
    int member = members.ownerOf(route.partition);
    ConsumerClient consumer = members.consumer(member);
    Cursor cursor =
        consumer == null || !consumer.autoCommits() ? null : consumer.cursor(route.partition);
    if (consumer == null || cursor == null) {
      return;
    }
    uncommittedRecords +=
        route.recordsPerS * Micros.toSeconds(Math.min(skippedUs, consumer.sinceAutoCommitUs()));
    long records = (long) uncommittedRecords;
    uncommittedRecords -= records;
    if (records > 0) {
      members.group().addSkipped(cursor, records);
      // Through the clock, since this may be called from inside the consumer's broker.
      moved.set(member);
      tellMoved.setNoLaterThan(clock.nowUs());
    }
  }

  private void tellMoved() {
    for (int member = moved.nextSetBit(0); member >= 0; member = moved.nextSetBit(0)) {
      moved.clear(member);
      ConsumerClient consumer = members.consumer(member);
      if (consumer != null) {
        consumer.onSkipped(true);
      }
    }
  }
}
