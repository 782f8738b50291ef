package metasim.core.scenario;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import metasim.core.kernel.Delay;
import metasim.core.model.WaitReason;
import metasim.core.protocol.ProduceRequest;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.Config;
import metasim.core.settings.Membership;
import metasim.core.settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * Clients that are all alike. A fleet of consumers is one group, named after the fleet.
 *
 * @param service the application that it belongs to, under which its figures are reported too
 * @param topics what its clients write or read, with any pattern's matches filled in; a topic need
 *     not exist
 * @param topicsPerClient how many of them each client uses, dealt round-robin
 * @param pattern a regular expression that consumers subscribe to, asking for all topics
 * @param rate records/s for each client; for {@code per-connection} consumers, fetches/s
 * @param topicWeights how that rate is divided among {@code topics}
 * @param keyWeights by topic, how its keys are divided among the partitions, where not evenly
 * @param connections of each {@code per-connection} client; else 1
 * @param coordinator the broker that coordinates the group or the transactions; if null, names
 *     decide
 * @param start when the clients start cold; if null, they are running and warm at 0
 * @param startJitter the cold starts spread evenly at random over this long
 * @param bootstrap the brokers in {@code bootstrap.servers}
 * @param processTime the work of a group's application on each record
 * @param recordsPerProducer each producer is closed and replaced after this many; 0 is never
 */
public record FleetSpec(
    String name,
    String service,
    ClientProfile profile,
    int count,
    List<String> topics,
    int topicsPerClient,
    @Nullable String pattern,
    double rate,
    Weights topicWeights,
    Map<String, Weights> keyWeights,
    Arrivals arrivals,
    int recordSize,
    boolean keyed,
    int connections,
    @Nullable Integer coordinator,
    @Nullable Duration start,
    Duration startJitter,
    List<Integer> bootstrap,
    int recordsPerProducer,
    Delay processTime,
    Commit commit,
    @Nullable TransactionSpec transactions,
    Config config) {
  /** How a client's records are spread in time. */
  public enum Arrivals {
    POISSON,
    STEADY
  }

  /** Whether a group's application waits for a commit after each poll that gave it records. */
  public enum Commit {
    ASYNC,
    SYNC
  }

  /** Its own settings that govern the wait. Under KIP-848, a group's timing is the brokers'. */
  public List<Setting<?>> governing(WaitReason reason) {
    boolean ofBrokers =
        (reason == WaitReason.REBALANCE || reason == WaitReason.DEAD_MEMBER)
            && profile.joinsGroup()
            && !membership().isClassic();
    return ofBrokers ? List.of() : profile.library().governing(reason, profile.role());
  }

  /** Only for a fleet that joins a group. */
  public Membership membership() {
    return requireNonNull(profile.library().groups()).membership().apply(config);
  }

  /** Whether its producers' records are acknowledged only once the ISR has them. */
  public boolean awaitsIsr() {
    return config.get(profile.library().acks()) == ProduceRequest.ACKS_ALL;
  }

  /** Whether its consumers wait behind open transactions, and drop aborted ones. */
  public boolean readsCommitted() {
    return readsCommitted(config);
  }

  public static boolean readsCommitted(Config config) {
    return config.valueFor(Setting.Use.READ_UNCOMMITTED).equals(Optional.of(false))
        || config
            .valueFor(Setting.Use.ISOLATION_LEVEL)
            .filter(level -> level.toString().matches("(?i).*read_?committed.*"))
            .isPresent();
  }

  /** The name of the client at an index from 0, such as {@code checkout-1}. */
  public String clientName(int index) {
    return name + "-" + (index + 1);
  }

  /** A record's size in a batch: its value, an 8-byte key if it has one, and 9 bytes of framing. */
  public int recordBytes() {
    return recordSize + (keyed ? 8 : 0) + 9;
  }

  public List<String> topicsOf(int clientIndex) {
    if (topicsPerClient >= topics.size()) {
      return topics;
    }
    long first = (long) clientIndex * topicsPerClient;
    return LongStream.range(first, first + topicsPerClient)
        .mapToObj(position -> topics.get((int) (position % topics.size())))
        .toList();
  }

  /**
   * The share of the fleet's records that go to the topic at this position in {@link #topics}. With
   * {@code topicsPerClient}, that holds once the topics have been dealt a whole number of times.
   */
  public double share(int topic) {
    return topicWeights.share(topic, topics.size());
  }

  /** The share that go to one of that topic's partitions, while it has {@code partitions}. */
  public double share(int topic, int partition, int partitions) {
    return share(topic) * partitionWeights(topics.get(topic)).share(partition, partitions);
  }

  public Weights partitionWeights(String topic) {
    return keyWeights.getOrDefault(topic, Weights.EVEN);
  }

  /** Whether each client writes as much to one of its topics, and partitions, as to another. */
  public boolean isSpreadEvenly() {
    return topicWeights.isEven() && keyWeights.isEmpty();
  }

  /** The most clients that it has at any time, as these events scale it. */
  public int countMax(List<Event> events) {
    int most = count;
    for (Event event : events) {
      if (event.action() instanceof FleetAction.Scale scale && scale.fleet().equals(name)) {
        most = Math.max(most, scale.count());
      }
    }
    return most;
  }
}
