package metasim.core.fastforward;

import metasim.core.client.Fleet;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.PartitionTable;
import metasim.core.metrics.FleetMeter;
import metasim.core.protocol.RecordBatch;

/**
 * One fleet's records that are acknowledged at once, and then only lengthen a backlog in their log.
 * They are counted for a short while, and then appended together.
 */
final class BulkAppends {
  /** A batch's size is an int. */
  private static final int BULK_BYTES_MAX = 1 << 30;

  private final Clock clock;
  private final Calm calm;
  private final Routes routes;
  private final Fleet fleet;
  private final FleetMeter meter;
  private final boolean awaitsIsr;
  private final PartitionTable<Bulk> open = new PartitionTable<>();

  private int openCount;

  /** With its share of a batch's header. */
  private double recordBytes;

  /** The records for one partition that are due until it ends. */
  private final class Bulk implements Runnable {
    final Route route;
    final int leader;
    final long endUs;
    final int era = calm.era();
    long firstDueUs = Micros.NEVER;
    long lastDueUs;
    int records;

    Bulk(Route route, int leader, long endUs) {
      this.route = route;
      this.leader = leader;
      this.endUs = endUs;
    }

    @Override
    public void run() {
      if (open.get(route.partition) == this) {
        open.put(route.partition, null);
        openCount--;
      }
      if (records > 0 && (era == calm.era() || takesWrites(route, leader))) {
        append();
      } else {
        // Rarely, a route stops taking writes unannounced. Its last records then count as read.
        route.topic.countRead(records);
      }
      records = 0;
    }

    private void append() {
      long nowUs = clock.nowUs();
      RecordBatch batch =
          RecordBatch.spread(
              route.partition,
              records,
              (int) (records * recordBytes),
              Math.min(firstDueUs, nowUs),
              Math.min(lastDueUs, nowUs),
              nowUs);
      routes.dataPlane().appendSkipped(leader, batch, fleet.position());
      meter.logged(batch);
    }
  }

  BulkAppends(Clock clock, Calm calm, Routes routes, Fleet fleet, FleetMeter meter) {
    this.clock = clock;
    this.calm = calm;
    this.routes = routes;
    this.fleet = fleet;
    this.meter = meter;
    awaitsIsr = fleet.spec().awaitsIsr();
    setRecordsPerBatch(1);
  }

  void setRecordsPerBatch(double records) {
    recordBytes = fleet.spec().recordBytes() + RecordBatch.HEADER_BYTES / records;
  }

  /** Takes the record if others for its route are being counted. */
  boolean tryAdd(Route route, int leader, long dueUs) {
    Bulk bulk = route.backlogged ? open.get(route.partition) : null;
    if (bulk == null
        || bulk.era != calm.era()
        || bulk.leader != leader
        || dueUs > bulk.endUs
        || bulk.records * recordBytes > BULK_BYTES_MAX - recordBytes) {
      return false;
    }
    bulk.records++;
    bulk.firstDueUs = Math.min(bulk.firstDueUs, dueUs);
    bulk.lastDueUs = Math.max(bulk.lastDueUs, dueUs);
    return true;
  }

  /** Begins a count with the record, if nobody has read its partition's oldest for a while. */
  boolean tryBegin(Route route, int leader, long dueUs) {
    long nowUs = clock.nowUs();
    long waitedUs = nowUs - routes.dataPlane().backlogSinceUs(route.partition);
    route.backlogged = waitedUs >= FastForward.LEAD_US;
    long endUs =
        Math.min(
            nowUs + Math.min(Calm.toleranceUs(waitedUs), calm.untilFaultUs(nowUs) - 1),
            calm.horizonUs(nowUs) - 1);
    if (!route.backlogged
        || dueUs > endUs
        || 2 * recordBytes > BULK_BYTES_MAX
        || !takesWrites(route, leader)) {
      return false;
    }
    Bulk bulk = new Bulk(route, leader, endUs);
    openCount += open.get(route.partition) == null ? 1 : 0;
    open.put(route.partition, bulk);
    clock.at(endUs, bulk);
    return tryAdd(route, leader, dueUs);
  }

  /** Appends all that has been counted, before a change reaches the leaders. */
  void flush() {
    if (openCount > 0) {
      open.values().forEach(Bulk::run);
    }
  }

  private boolean takesWrites(Route route, int leader) {
    PartitionState state = routes.writable(route.partition, awaitsIsr);
    return state != null && state.leader() == leader;
  }
}
