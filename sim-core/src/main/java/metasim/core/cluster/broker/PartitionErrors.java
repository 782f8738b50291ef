package metasim.core.cluster.broker;

import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.replica.Replica;
import metasim.core.cluster.broker.replica.ReplicaManager;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.PartitionError;
import metasim.core.settings.ClusterTrait;
import org.jspecify.annotations.Nullable;

/** Says why this broker cannot serve a partition. That depends on its own state alone. */
final class PartitionErrors {
  private final BrokerProcess process;
  private final ReplicaManager replicas;
  private final boolean givesHints;

  PartitionErrors(BrokerProcess process, ReplicaManager replicas) {
    this.process = process;
    this.replicas = replicas;
    this.givesHints = process.has(ClusterTrait.LEADER_HINTS);
  }

  /** The cache is asked first, then the replica's epoch, then its role. */
  ErrorCode check(TopicPartition partition, int leaderEpoch, boolean needsLeader) {
    if (process.cache().partition(partition) == null) {
      return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    }
    Replica replica = replicas.replica(partition);
    if (replica == null) {
      return ErrorCode.NOT_LEADER_OR_FOLLOWER;
    }
    ErrorCode error = replica.checkEpoch(leaderEpoch);
    return error == ErrorCode.NONE && needsLeader && replica.leadership() == null
        ? ErrorCode.NOT_LEADER_OR_FOLLOWER
        : error;
  }

  /** With the leader hint of KIP-951, where there is one. */
  PartitionError of(TopicPartition partition, ErrorCode error) {
    boolean hinted =
        error == ErrorCode.NOT_LEADER_OR_FOLLOWER || error == ErrorCode.FENCED_LEADER_EPOCH;
    return new PartitionError(partition, error, givesHints && hinted ? hint(partition) : null);
  }

  private PartitionError.@Nullable LeaderHint hint(TopicPartition partition) {
    Replica replica = replicas.replica(partition);
    PartitionState state = replica == null ? process.cache().partition(partition) : replica.state();
    if (state == null) {
      return null;
    }
    BrokerInfo leader = process.cache().brokers().find(state.leader());
    return leader == null ? null : new PartitionError.LeaderHint(leader, state.leaderEpoch());
  }
}
