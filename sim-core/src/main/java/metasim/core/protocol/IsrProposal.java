package metasim.core.protocol;

import java.util.List;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;

/**
 * One partition of an AlterPartition request.
 *
 * @param known the state that the leader has; the controller rejects the proposal if that is stale
 */
public record IsrProposal(TopicPartition partition, PartitionState known, List<Integer> isr) {}
