package metasim.core.cluster.broker.process;

import java.util.Optional;
import java.util.function.Consumer;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.protocol.IsrProposal;

/** What a broker asks of the active controller. Each request is retried until one answers. */
public interface ControllerChannel {
  /** AlterPartition. {@code onAnswer} gets the committed state, or nothing if it was rejected. */
  void alterIsr(IsrProposal proposal, Consumer<Optional<PartitionState>> onAnswer);

  /** Creates the topic with the cluster's defaults, unless it exists or is being created. */
  void autoCreate(Topic topic);

  /** Asks for a block of producer ids. */
  void allocateProducerIds(Runnable onGranted);
}
