package metasim.core.result;

import java.util.List;
import metasim.core.model.WaitReason;

/**
 * All that clients waited for one reason, while they were stalled.
 *
 * @param clientMs summed over clients
 * @param brokers those that stood in the way, the main ones only
 * @param zone the rack of those brokers, if they all are in one; else empty
 * @param fleets the ones that waited longest come first, here and in the other lists
 * @param settings those that govern the wait, as {@code key=value}
 */
public record WaitTotal(
    WaitReason reason,
    double clientMs,
    int clients,
    List<String> fleets,
    List<String> topics,
    List<String> brokers,
    String zone,
    List<String> settings) {}
