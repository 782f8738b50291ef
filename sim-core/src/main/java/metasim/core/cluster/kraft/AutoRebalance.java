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

  private final ClusterContext site;
  private final QuorumLeader log;
  private final Consumer<MetadataDelta> write;
  private final boolean periodic;
  private final long intervalUs;
  private final Alarm pass;

  AutoRebalance(ClusterContext site, QuorumLeader log, Consumer<MetadataDelta> write) {
    this.site = site;
    this.log = log;
    this.write = write;
    this.periodic = site.has(ClusterTrait.PERIODIC_PREFERRED_ELECTION);
    this.intervalUs = site.rebalanceIntervalUs();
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
    MetadataDelta draft = site.draft(log.state());
    int elected = Leaders.electPreferred(draft, broker -> true, PARTITIONS_PER_PASS);
    write.accept(draft);
    if (elected == PARTITIONS_PER_PASS) {
      pass.setAfter(NEXT_PASS_US);
    } else {
      start(intervalUs);
    }
  }
}
