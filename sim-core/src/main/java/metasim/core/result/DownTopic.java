package metasim.core.result;

import java.util.List;
import metasim.core.model.WaitReason;

/**
 * A topic with partitions that could take no writes until a broker came back, if it did.
 *
 * @param reason one for which {@link WaitReason#isOutage} holds
 * @param replicas those of the first of the partitions
 * @param zone the rack of the brokers that it waited for, if they all are in one; else empty
 * @param longestMs the longest that a record waited there
 */
public record DownTopic(
    String topic,
    WaitReason reason,
    List<Integer> partitions,
    int replicas,
    int minIsr,
    List<String> brokers,
    String zone,
    double longestMs,
    List<String> fleets) {}
