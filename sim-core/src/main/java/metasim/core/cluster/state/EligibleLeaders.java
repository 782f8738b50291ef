package metasim.core.cluster.state;

import java.util.List;
import metasim.core.metadata.PartitionState;

/**
 * KIP-966: who may lead a partition whose ISR is empty.
 *
 * @param replicas those that left the ISR while it was below its minimum, and so have every
 *     committed record
 * @param lastLeader the last resort, once none of those is left
 */
public record EligibleLeaders(List<Integer> replicas, int lastLeader) {
  static final EligibleLeaders NONE = new EligibleLeaders(List.of(), PartitionState.NO_LEADER);
}
