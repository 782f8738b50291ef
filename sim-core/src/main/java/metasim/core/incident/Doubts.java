package metasim.core.incident;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;
import metasim.core.model.Thresholds;
import metasim.core.result.Explanation;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;

/** Finds out whether a run was too short or too idle for its lack of harm to mean anything. */
public final class Doubts {
  /** A partition that serves nobody for this many stall thresholds should stall a busy client. */
  private static final int THRESHOLDS_TO_NOTICE = 2;

  /** Fleets differ in what they can reach only if links have been cut. */
  private record Use(String topic, Need need, String host) {}

  private Doubts() {}

  public static Explanation.Doubt of(
      Scenario scenario, ClusterHistory cluster, Incidents incidents, boolean harmed) {
    long endUs = Micros.of(scenario.duration());
    long noticeUs = THRESHOLDS_TO_NOTICE * scenario.model().micros(Thresholds.STALL);
    boolean cutShort = endUs - incidents.lastFaultUs() < noticeUs;
    Set<Use> seen = new HashSet<>();
    for (FleetSpec fleet : scenario.fleets()) {
      Need need = ClientHistory.needOf(fleet);
      List<String> topics =
          fleet.topics().stream()
              .filter(
                  topic ->
                      seen.add(
                          new Use(topic, need, cluster.servers.hasHadCuts() ? fleet.name() : "")))
              .toList();
      for (TopicPartition partition : cluster.partitionsOf(topics)) {
        Predicate<Moment> blocked =
            moment -> cluster.obstacle(partition, fleet.name(), need, moment).isKnown();
        if (!harmed && longestUs(blocked, Micros.of(scenario.measureFrom()), endUs) > noticeUs) {
          return Explanation.Doubt.TOO_IDLE;
        }
        cutShort |= blocked.test(new Moment(endUs, endUs));
      }
    }
    return cutShort ? Explanation.Doubt.TOO_SHORT : Explanation.Doubt.NONE;
  }

  private static long longestUs(Predicate<Moment> holds, long fromUs, long toUs) {
    long longestUs = 0;
    long sinceUs = fromUs;
    for (long timeUs = fromUs; timeUs < toUs; ) {
      Moment moment = new Moment(timeUs, toUs);
      boolean held = holds.test(moment);
      timeUs = moment.endUs();
      sinceUs = held ? sinceUs : timeUs;
      longestUs = Math.max(longestUs, timeUs - sinceUs);
    }
    return longestUs;
  }
}
