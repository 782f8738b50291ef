package metasim.core.cluster.kraft;

import java.util.function.Consumer;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.state.Leaders;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.kernel.Micros;
import metasim.core.settings.ClusterTrait;

/** {@code auto.leader.rebalance.enable}: returns partitions to their preferred leaders. */
final class AutoRebalance {
  private static final int PARTITIONS_PER_PASS = 1_000;
  private static final long NEXT_PASS_US = 10 * Micros.MILLISECOND;

  private final ClusterContext cluster;
  private final QuorumLeader log;
  private final Consumer<MetadataDelta> write;
  private final boolean periodic;
  private final long intervalUs;
  private final Alarm pass;

  AutoRebalance(ClusterContext cluster, QuorumLeader log, Consumer<MetadataDelta> write) {
    this.cluster = cluster;
    this.log = log;
    this.write = write;
    this.periodic = cluster.has(ClusterTrait.PERIODIC_PREFERRED_ELECTION);
    this.intervalUs = cluster.rebalanceIntervalUs();
    this.pass = new Alarm(log.clock(), this::elect);
  }

  /** The {@code firstPeriodUs} counts only where passes are periodic. */
  void start(long firstPeriodUs) {
    if (periodic) {
      pass.setAfter(firstPeriodUs);
    } else {
      onChange();
    }
  }

  void onChange() {
    if (intervalUs != Micros.NEVER
        && !pass.isSet()
        && log.state().anyPartition(Leaders::lacksPreferredLeader)) {
      pass.setAfter(intervalUs);
    }
  }

  private void elect() {
    MetadataDelta delta = cluster.newDelta(log.state());
    int elected = Leaders.electPreferred(delta, broker -> true, PARTITIONS_PER_PASS);
    write.accept(delta);
    if (elected == PARTITIONS_PER_PASS) {
      pass.setAfter(NEXT_PASS_US);
    } else {
      start(intervalUs);
    }
  }
}
