package metasim.lab.recording;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;

/** One experiment, and what each of its runs showed. An experiment yet to be made has no runs. */
public record Recording(String name, Setup setup, List<Fleet> fleets, List<Run> runs) {
  public Recording {
    requireNonNull(name, "name is missing");
    requireNonNull(setup, "setup is missing");
    requireNonNull(fleets, "fleets is missing");
    requireNonNull(runs, "runs is missing");
  }

  public Recording withRuns(List<Run> kept, int discardedForCpu) {
    return new Recording(name, setup.withDiscarded(discardedForCpu), fleets, List.copyOf(kept));
  }

  /** Whether both have the same setup and fleets, as they would be stored. */
  public boolean isSameExperimentAs(Recording other) {
    return JsonFiles.text(withRuns(List.of(), 0))
        .equals(JsonFiles.text(other.withRuns(List.of(), 0)));
  }

  public Recording withFleets(Predicate<Fleet> wanted) {
    return new Recording(name, setup, fleets.stream().filter(wanted).toList(), runs);
  }
}
