package metasim.core.result;

import java.util.List;
import metasim.core.model.WaitReason;

/**
 * A stretch of time that was spent waiting for one thing.
 *
 * @param partition the first that waited for it, such as {@code orders-3}; empty if none did
 * @param broker the one that stood in the way; empty if none did
 * @param settings those that govern the wait, as {@code key=value}
 */
public record Step(
    double startMs,
    double endMs,
    WaitReason reason,
    String partition,
    String broker,
    List<String> settings) {
  public double lengthMs() {
    return endMs - startMs;
  }
}
