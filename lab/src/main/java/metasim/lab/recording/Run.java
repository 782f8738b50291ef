package metasim.lab.recording;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one run showed.
 *
 * @param waitMs the random wait before the first fault; null if it had none
 * @param faults with their actual times and nodes
 * @param cpuIdlePercent null where the system does not tell
 */
public record Run(
    @Nullable Long waitMs,
    List<Fault> faults,
    @Nullable Integer activeController,
    Map<String, Integer> groupCoordinators,
    @Nullable CpuIdle cpuIdlePercent,
    List<ClusterEvent> events,
    Map<String, FleetRun> fleets) {
  public Run {
    requireNonNull(faults, "faults is missing");
    requireNonNull(events, "events is missing");
    requireNonNull(fleets, "fleets is missing");
  }

  public FleetRun of(Fleet fleet) {
    FleetRun run = fleets.get(fleet.name());
    if (run == null) {
      throw new LabException("a run lacks the fleet " + fleet.name());
    }
    return run;
  }
}
