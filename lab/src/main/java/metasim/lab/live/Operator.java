package metasim.lab.live;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import metasim.lab.recording.LabException;
import metasim.lab.recording.Setup;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.utils.Utils;

/** Does to a live cluster what an operator would do with Kafka's admin tools. */
public final class Operator implements AutoCloseable {
  private static final int GROUP_NAMES_MAX = 10_000;

  private final LiveCluster cluster;
  private final Setup setup;

  private final List<KafkaFuture<?>> requests = new ArrayList<>();
  private Admin admin;

  public Operator(LiveCluster cluster, Setup setup) {
    this.cluster = cluster;
    this.setup = setup;
    this.admin = connect(cluster, setup);
  }

  private static Admin connect(LiveCluster cluster, Setup setup) {
    return Admin.create(Map.of("bootstrap.servers", cluster.addresses(setup.brokerIds())));
  }

  /** Asks for the topic. {@link #finishRequests} waits for the answer. */
  public void create(Setup.Layout layout) {
    Map<Integer, List<Integer>> assignment = new TreeMap<>();
    layout.replicas().forEach(replicas -> assignment.put(assignment.size(), replicas));
    Map<String, String> config = new TreeMap<>();
    if (layout.settings() != null) {
      layout.settings().forEach((key, value) -> config.put(key, value.asText()));
    }
    requests.add(
        admin.createTopics(List.of(new NewTopic(layout.name(), assignment).configs(config))).all());
  }

  /** Asks for the election. {@link #finishRequests} waits for the answer. */
  public void electPreferred() {
    requests.add(admin.electLeaders(ElectionType.PREFERRED, null).partitions());
  }

  /** Fails if the cluster refused a request. */
  public void finishRequests() throws InterruptedException {
    for (KafkaFuture<?> request : requests) {
      answerOf(request);
    }
    requests.clear();
  }

  /** Brings back the state before the first fault: all up, full ISRs, preferred leaders. */
  public void restore() throws IOException, InterruptedException {
    cluster.revive();
    finishRequests();
    // With ZooKeeper, an older client would keep asking the former controller to elect leaders.
    close();
    admin = connect(cluster, setup);
    Set<String> wanted =
        setup.topicsAtStart().stream().map(Setup.Layout::name).collect(Collectors.toSet());
    Set<String> extra = new TreeSet<>(answerOf(admin.listTopics().names()));
    extra.removeAll(wanted);
    answerOf(admin.deleteTopics(extra).all());
    cluster.await(
        "full ISRs", () -> cluster.allShow(view -> view.inSync() && view.topics().equals(wanted)));
    if (!cluster.allShow(MetadataProbe.View::settled)) {
      electPreferred();
      finishRequests();
      cluster.await("preferred leaders", () -> cluster.allShow(MetadataProbe.View::settled));
    }
  }

  /** A group id that starts with the prefix, and that this broker coordinates. */
  public String groupCoordinatedBy(int broker, String prefix) throws InterruptedException {
    // Asking for any group's offsets makes Kafka create the topic that holds them.
    answerOf(admin.listConsumerGroupOffsets(prefix).all());
    cluster.await(
        "group coordinators",
        () -> cluster.allShow(view -> !view.coordinators().isEmpty() && view.settled()));
    List<Integer> coordinators = cluster.coordinators();
    for (int suffix = 0; suffix < GROUP_NAMES_MAX; suffix++) {
      String group = prefix + "-" + suffix;
      if (coordinators.get(Utils.abs(group.hashCode()) % coordinators.size()) == broker) {
        return group;
      }
    }
    throw new LabException(
        "broker " + broker + " coordinates no group: raise offsets.topic.num.partitions");
  }

  private static <T> T answerOf(KafkaFuture<T> request) throws InterruptedException {
    try {
      return request.get();
    } catch (ExecutionException e) {
      throw new LabException("the cluster refused a request: " + e.getCause(), e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
