package metasim.core.client.perconnection;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import metasim.core.client.ClientContext;
import metasim.core.client.Producer;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.model.Model;
import metasim.core.scenario.FleetSpec;

/**
 * An instance that deals its records to its connections in turn. It never blocks. A consumer joins
 * no group: each of its "records" is a fetch from a random partition.
 */
public final class PerConnectionClient implements Producer {
  private final ClientContext context;
  private final List<ConnectionClient> lanes;
  private int nextLane;

  private PerConnectionClient(ClientContext context, ConnectionConfig config) {
    this.context = context;
    lanes =
        Stream.generate(() -> new ConnectionClient(context, config))
            .limit(context.fleet().connections())
            .toList();
  }

  public static Function<ClientContext, Producer> factory(FleetSpec fleet, Model model) {
    ConnectionConfig config = ConnectionConfig.of(fleet, model);
    return context -> new PerConnectionClient(context, config);
  }

  @Override
  public void startWarm(ClusterImage image) {
    RandomStream phases = context.random("refresh phase");
    lanes.forEach(lane -> lane.startWarm(image, phases.nextDouble()));
  }

  @Override
  public void start() {
    lanes.forEach(ConnectionClient::start);
  }

  @Override
  public boolean send(Topic topic, int key, long dueUs, Runnable onUnblocked) {
    lanes
        .get(nextLane)
        .add(topic, key == NO_KEY ? context.jitter().nextInt(Integer.MAX_VALUE) : key, dueUs);
    nextLane = (nextLane + 1) % lanes.size();
    return true;
  }

  @Override
  public void close() {
    lanes.forEach(ConnectionClient::close);
  }

  @Override
  public boolean isClosed() {
    return lanes.stream().allMatch(ConnectionClient::isClosed);
  }

  @Override
  public void reportPending() {
    lanes.forEach(ConnectionClient::reportPending);
  }
}
