package metasim.core.cluster.kraft;

import java.util.List;
import java.util.stream.IntStream;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;
import org.apache.commons.math3.util.FastMath;

/** The voters' addresses and the settings that all Raft replicas share. */
final class Quorum {
  private final ClusterContext cluster;
  private final List<ControllerNode> nodes;
  final MetadataPush push;
  final long fetchTimeoutUs;
  final long requestTimeoutUs;
  final long retryBackoffUs;
  final long lingerUs;
  private final long electionTimeoutUs;
  private final long electionBackoffUsMax;

  Quorum(ClusterContext cluster, List<ControllerNode> nodes) {
    this.cluster = cluster;
    this.nodes = nodes;
    this.push = new MetadataPush(cluster.world().model());
    Config config = cluster.config();
    fetchTimeoutUs = config.micros(BrokerSettings.CONTROLLER_QUORUM_FETCH_TIMEOUT_MS);
    requestTimeoutUs = config.micros(BrokerSettings.CONTROLLER_QUORUM_REQUEST_TIMEOUT_MS);
    // Kafka's clock counts whole milliseconds, so no retry loop spins faster.
    retryBackoffUs =
        Math.max(
            Micros.MILLISECOND, config.micros(BrokerSettings.CONTROLLER_QUORUM_RETRY_BACKOFF_MS));
    lingerUs = config.micros(BrokerSettings.CONTROLLER_QUORUM_APPEND_LINGER_MS);
    electionTimeoutUs = config.micros(BrokerSettings.CONTROLLER_QUORUM_ELECTION_TIMEOUT_MS);
    electionBackoffUsMax = config.micros(BrokerSettings.CONTROLLER_QUORUM_ELECTION_BACKOFF_MAX_MS);
  }

  ClusterContext cluster() {
    return cluster;
  }

  int size() {
    return nodes.size();
  }

  int majority() {
    return nodes.size() / 2 + 1;
  }

  List<Integer> votersOtherThan(int voter) {
    return IntStream.range(0, size()).filter(other -> other != voter).boxed().toList();
  }

  ControllerNode node(int voter) {
    return nodes.get(voter);
  }

  long electionTimeoutUs(RandomStream random) {
    return (long) (electionTimeoutUs * random.nextDouble(1, 2));
  }

  /** A candidate's backoff after losing that many elections in a row. */
  long electionBackoffUs(int rounds, RandomStream random) {
    long stepsOf100Ms = random.nextInt(1 << Math.min(rounds, 20));
    return Math.min(stepsOf100Ms * 100 * Micros.MILLISECOND, electionBackoffUsMax);
  }

  /**
   * A resigning leader ranks its successors. This is how long the voter of that rank waits before
   * it starts an election, so that better ones go first.
   */
  long successionBackoffUs(int rank) {
    if (rank == 0) {
      return 0;
    }
    double share = FastMath.scalb(1.0, rank - size() + 1);
    return (long) (electionBackoffUsMax * share);
  }
}
