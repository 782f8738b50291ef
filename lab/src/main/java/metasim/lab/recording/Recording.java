package metasim.lab.recording;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;

/**
 * One experiment, and what each of its runs showed. An experiment yet to be made has no runs.
 *
 * @param scoresDelayedRecords whether {@code delayed_records} counts, beside the five usual metrics
 */
public record Recording(
    String name, Setup setup, List<Fleet> fleets, boolean scoresDelayedRecords, List<Run> runs) {
  public Recording {
    requireNonNull(name, "name is missing");
    requireNonNull(setup, "setup is missing");
    requireNonNull(fleets, "fleets is missing");
    requireNonNull(runs, "runs is missing");
  }

  public Recording withRuns(List<Run> kept, int discardedForCpu) {
    return new Recording(
        name,
        setup.withDiscarded(discardedForCpu),
        fleets,
        scoresDelayedRecords,
        List.copyOf(kept));
  }

  /** Whether both have the same setup and fleets, as they would be stored. */
  public boolean isSameExperimentAs(Recording other) {
    return JsonFiles.text(List.of(setup.withDiscarded(0), fleets))
        .equals(JsonFiles.text(List.of(other.setup.withDiscarded(0), other.fleets)));
  }

  public Recording withFleets(Predicate<Fleet> wanted) {
    return new Recording(
        name, setup, fleets.stream().filter(wanted).toList(), scoresDelayedRecords, runs);
  }
}
