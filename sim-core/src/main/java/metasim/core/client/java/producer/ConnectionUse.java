package metasim.core.client.java.producer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import metasim.core.client.ClientContext;
import metasim.core.client.Idleness;
import metasim.core.client.java.Metadata;
import metasim.core.client.java.NetworkClient;
import metasim.core.client.java.TopicRoute;
import metasim.core.kernel.Micros;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import org.jspecify.annotations.Nullable;

/**
 * What records that are not simulated do to a producer's connections and topics: those from before
 * time 0, and those that fast-forward skips.
 */
record ConnectionUse(
    ClientContext context, ProducerConfig config, Metadata metadata, NetworkClient client) {

  /**
   * It has those that it used within the idle limits, or else the one that its refreshes keep open.
   */
  void startWarm() {
    keepTopics();
    List<BrokerInfo> leaders = leaders();
    long limitUs =
        Math.min(config.network().maxIdleUs(), context.surroundings().brokerIdleLimitUs());
    if (Idleness.outlastsRun(context, leaders, recordsPerVisit(), limitUs)) {
      client.openLasting(leaders);
      return;
    }
    IntToLongFunction idleTimesUs = Idleness.atStartUs(context, leaders.size(), recordsPerVisit());
    boolean connected = false;
    for (BrokerInfo leader : leaders) {
      long idleUs = idleTimesUs.applyAsLong(leader.id());
      if (idleUs < limitUs) {
        client.startWarm(client.node(leader), leader, idleUs);
        connected = true;
      }
    }
    if (!connected && !leaders.isEmpty()) {
      BrokerInfo any = context.jitter().pick(leaders);
      client.startWarm(client.node(any), any);
    }
  }

  boolean isConnected(Predicate<TopicImage> passes) {
    for (Topic topic : context.topics()) {
      TopicImage image = cached(topic);
      if (image == null || !passes.test(image)) {
        return false;
      }
    }
    return leaders().stream().allMatch(client::flowsTo);
  }

  boolean staysInUse() {
    return Idleness.isRuledOut(context, this::cached, recordsPerVisit(), idleLimitUs());
  }

  long idleLimitUs() {
    return Math.min(config.topicIdleUsMax(), config.network().maxIdleUs());
  }

  void keepAlive() {
    keepTopics();
    leaders().forEach(leader -> client.noteSkipped(leader, 0));
  }

  double recordsPerRequest() {
    int targets = config.isSticky(context.fleet()) ? context.topics().size() : leaders().size();
    double lingering =
        context.fleet().rate() * Micros.toSeconds(config.lingerUs()) / Math.max(1, targets);
    return Math.min(
        1 + lingering, config.isSticky(context.fleet()) ? recordsPerVisit() : Double.MAX_VALUE);
  }

  private double recordsPerVisit() {
    return config.isSticky(context.fleet())
        ? Math.max(1.0, (double) config.batchBytes() / config.recordBytes())
        : 1;
  }

  private @Nullable TopicImage cached(Topic topic) {
    TopicRoute route = metadata.route(topic);
    return route == null ? null : route.image();
  }

  private void keepTopics() {
    metadata.routes().forEach(route -> route.keepUntil(context.nowUs() + config.topicIdleUsMax()));
  }

  /** The brokers that it believes to lead a partition of its topics. */
  private List<BrokerInfo> leaders() {
    List<BrokerInfo> leaders = new ArrayList<>(metadata.brokers().size());
    List<TopicRoute> routes = new ArrayList<>(metadata.routes());
    for (BrokerInfo broker : metadata.brokers().all()) {
      for (int i = 0; i < routes.size(); i++) {
        TopicImage image = routes.get(i).image();
        if (image != null && image.hasLeader(broker.id())) {
          leaders.add(broker);
          break;
        }
      }
    }
    return leaders;
  }
}
