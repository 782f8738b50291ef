package metasim.core.result;

import java.util.List;

/**
 * Why a run's clients waited, and what the run cannot tell.
 *
 * @param waits the longest first
 * @param eventsWithoutEffect the scenario's events that changed nothing, each with its reason
 */
public record Explanation(
    List<WaitTotal> waits, List<DownTopic> down, List<String> eventsWithoutEffect, Doubt doubt) {
  public static final Explanation NONE =
      new Explanation(List.of(), List.of(), List.of(), Doubt.NONE);

  /** Why a run without harm at its end does not show that all is well. */
  public enum Doubt {
    NONE,
    /** It ended just after a fault, or while a partition in use could serve nobody. */
    TOO_SHORT,
    /** A partition in use could serve nobody for a while, and no record happened to need it. */
    TOO_IDLE
  }
}
