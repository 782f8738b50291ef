package metasim.core.metrics;

import java.util.List;
import metasim.core.event.GroupProbe;
import metasim.core.incident.GroupHistory;
import metasim.core.kernel.Clock;
import metasim.core.metadata.TopicPartition;
import metasim.core.result.Metric;
import metasim.core.result.SeriesKind;

/** Measures one consumer group. Its lag is a running count. */
final class GroupMeter implements GroupProbe {
  final GroupHistory history;

  private final FleetMeter fleet;
  private final Clock clock;
  private final Timeline.Track lags;
  private long unprocessedRecords;

  /** The part of {@link #unprocessedRecords} that polls under way have got through. */
  private double workedOffRecords;

  private double recordsPerUs;
  private int workers;
  private long lagRecords;
  private long changedUs;

  /** A lag up to this has been recorded for the bin that ends then, and need not be again. */
  private long recordedRecords;

  private long binEndUs;

  GroupMeter(FleetMeter fleet, GroupHistory history) {
    this.fleet = fleet;
    this.history = history;
    clock = fleet.ledger.clock;
    lags = fleet.ledger.timeline.level(SeriesKind.LAG_RECORDS, fleet.spec.name());
  }

  @Override
  public void setRunning(boolean anyMember) {
    history.setRunning(clock.nowUs(), anyMember);
  }

  @Override
  public void reading(int member, List<TopicPartition> partitions) {
    history.reading(clock.nowUs(), fleet.clients().get(member).history(), partitions);
  }

  @Override
  public void stoppedReading(int member, List<TopicPartition> partitions) {
    history.stoppedReading(clock.nowUs(), fleet.clients().get(member).history(), partitions);
  }

  @Override
  public void lagChanged(long records) {
    advance();
    unprocessedRecords += records;
    updateLag();
  }

  @Override
  public void workStarted(double pace) {
    advance();
    workers++;
    recordsPerUs += pace;
    updateLag();
  }

  @Override
  public void workEnded(double pace, long startedUs) {
    advance();
    workers--;
    // Starting afresh keeps rounding errors from adding up.
    recordsPerUs = workers == 0 ? 0 : recordsPerUs - pace;
    workedOffRecords =
        workers == 0 ? 0 : workedOffRecords - pace * (double) (clock.nowUs() - startedUs);
    updateLag();
  }

  @Override
  public void repeated(long records) {
    fleet.count(Metric.DUPLICATE_RECORDS, clock.nowUs(), records);
  }

  /** Records the lag that has held since the last change. Call it at the end of the run too. */
  void advance() {
    long nowUs = clock.nowUs();
    if (lagRecords > (nowUs < binEndUs ? recordedRecords : 0)) {
      long binUs = fleet.ledger.timeline.binUs();
      binEndUs = (nowUs / binUs + 1) * binUs;
      recordedRecords = lagRecords;
      lags.raiseOver(changedUs, nowUs, (double) lagRecords);
      fleet.raise(Metric.MAX_LAG_RECORDS, nowUs, lagRecords);
    }
    workedOffRecords += recordsPerUs * (double) (nowUs - changedUs);
    changedUs = nowUs;
  }

  long lagRecords() {
    return lagRecords;
  }

  private void updateLag() {
    lagRecords = unprocessedRecords - (long) workedOffRecords;
  }
}
