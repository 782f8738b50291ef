package metasim.core.client;

/** Fast-forward's say in which of one application's records are simulated. */
public interface Shortcut {
  /** The workload's record is due. Returns true if it is skipped, and the workload has moved on. */
  boolean skips(Skippable producer, Workload workload);

  /**
   * The workload's record is not due yet. It may be skipped early, and so may those after it.
   * Returns true if one has been made due instead, since it would only join others that wait.
   */
  boolean bringsForward(Skippable producer, Workload workload);
}
