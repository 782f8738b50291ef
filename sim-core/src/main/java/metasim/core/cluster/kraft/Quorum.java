package metasim.core.cluster.kraft;

import java.util.List;
import java.util.stream.IntStream;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.node.Port;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;
import org.apache.commons.math3.util.FastMath;

/** The voters' addresses and the settings that all Raft replicas share. */
final class Quorum {
  private final ClusterContext site;
  private final List<ControllerNode> seats;
  final MetadataPush push;
  final long fetchTimeoutUs;
  final long requestTimeoutUs;
  final long retryBackoffUs;
  final long lingerUs;
  private final long electionTimeoutUs;
  private final long electionBackoffUsMax;

  Quorum(ClusterContext site, List<ControllerNode> seats) {
    this.site = site;
    this.seats = seats;
    this.push = new MetadataPush(site.world().model());
    Config config = site.config();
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

  ClusterContext site() {
    return site;
  }

  int size() {
    return seats.size();
  }

  int majority() {
    return seats.size() / 2 + 1;
  }

  List<Integer> votersOtherThan(int voter) {
    return IntStream.range(0, size()).filter(other -> other != voter).boxed().toList();
  }

  Port<Voter> raftPort(int voter) {
    return seats.get(voter).raftPort;
  }

  Port<ActiveController> controllerPort(int voter) {
    return seats.get(voter).controllerPort;
  }

  long electionTimeoutUs(RandomStream random) {
    return (long) (electionTimeoutUs * random.nextDouble(1, 2));
  }

  /** The wait after the given number of lost rounds. */
  long electionBackoffUs(int rounds, RandomStream random) {
    long stepsOf100Ms = random.nextInt(1 << Math.min(rounds, 20));
    return Math.min(stepsOf100Ms * 100 * Micros.MILLISECOND, electionBackoffUsMax);
  }

  /** How long a voter lets those go first that a resigning leader has ranked before it. */
  long successionBackoffUs(int rank) {
    if (rank == 0) {
      return 0;
    }
    double share = FastMath.scalb(1.0, rank - size() + 1);
    return (long) (electionBackoffUsMax * share);
  }
}
