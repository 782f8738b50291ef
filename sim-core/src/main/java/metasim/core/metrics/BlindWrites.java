package metasim.core.metrics;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.protocol.RecordBatch;
import metasim.core.result.Metric;

/**
 * A fleet's batches that were sent with {@code acks=0}. One that no leader has appended after the
 * stall threshold counts as lost, until one does. A younger one may still be on its way.
 */
final class BlindWrites {
  private record Sent(RecordBatch batch, long timeUs) {}

  private final FleetMeter fleet;
  private final Ledger ledger;
  private final Deque<Sent> onTheirWay = new ArrayDeque<>(0);

  BlindWrites(FleetMeter fleet, Ledger ledger) {
    this.fleet = fleet;
    this.ledger = ledger;
  }

  void add(RecordBatch batch, long nowUs) {
    review(nowUs);
    onTheirWay.add(new Sent(batch, nowUs));
  }

  void review(long nowUs) {
    for (Sent sent = onTheirWay.peek(); sent != null; sent = onTheirWay.peek()) {
      if (sent.batch().fate().latestCopy() == null) {
        if (nowUs - sent.timeUs() <= ledger.stallUs) {
          return;
        }
        countAsLost(sent);
      }
      onTheirWay.remove();
    }
  }

  private void countAsLost(Sent sent) {
    // A batch that left just before a fault belongs to that fault's incident.
    long timeUs = sent.timeUs() + ledger.stallUs / 10;
    int incident = ledger.incidents.at(timeUs);
    int records = sent.batch().size();
    fleet.count(Metric.LOST_RECORDS, incident, timeUs, records);
    sent.batch()
        .fate()
        .whenLogged(() -> fleet.count(Metric.LOST_RECORDS, incident, timeUs, -records));
  }
}
