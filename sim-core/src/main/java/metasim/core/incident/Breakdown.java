package metasim.core.incident;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import metasim.core.kernel.Micros;
import metasim.core.result.Step;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;

/** Tells waits as the steps of a result, each with the settings that govern it. */
public final class Breakdown {
  private Breakdown() {}

  /** One client's stall. Waits in a row with the same cause make one step. */
  public static List<Step> of(List<Wait> waits, Scenario scenario, FleetSpec fleet) {
    List<Step> steps = new ArrayList<>();
    BitSet outlasted = GoverningSettings.outlasted(waits);
    for (int from = 0, to = 1; from < waits.size(); from = to++) {
      Wait first = waits.get(from);
      while (to < waits.size() && waits.get(to).cause().equals(first.cause())) {
        to++;
      }
      steps.add(
          step(
              first.fromUs(),
              waits.get(to - 1).toUs(),
              first.cause(),
              first.partition().toString(),
              outlasted.get(from) ? List.of() : GoverningSettings.of(first, scenario, fleet)));
    }
    return steps;
  }

  /** The time without an active controller, which need not stall any client. */
  public static List<Step> ofController(
      ClusterHistory cluster, long fromUs, long toUs, Scenario scenario) {
    List<Step> steps = new ArrayList<>();
    for (long timeUs = fromUs; timeUs < toUs; ) {
      Moment moment = new Moment(timeUs, toUs);
      Cause cause = cluster.servers.controllerAt(moment);
      if (cause.isKnown()) {
        steps.add(
            step(
                timeUs,
                moment.endUs(),
                cause,
                "",
                GoverningSettings.ofCluster(cause.reason(), scenario)));
      }
      timeUs = moment.endUs();
    }
    return steps;
  }

  private static Step step(
      long fromUs, long toUs, Cause cause, String partition, List<String> settings) {
    String broker =
        cause.brokerId() == Cause.NO_BROKER ? "" : new Target.Broker(cause.brokerId()).label();
    return new Step(
        Micros.toMillis(fromUs),
        Micros.toMillis(toUs),
        cause.reason(),
        partition,
        broker,
        settings);
  }
}
