package metasim.core.client;

import java.util.List;
import metasim.core.event.ClientId;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.model.ClientModel;
import metasim.core.network.Connection;
import metasim.core.network.Endpoint;
import metasim.core.network.Host;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import metasim.core.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/**
 * MetadataRequests from tools and clients outside the fleets: a Poisson stream that no fault
 * provokes. Each asks a random broker for one random topic, over a connection that stays open.
 */
public final class BackgroundTraffic {
  private static final String NAME = "background";

  private final Surroundings surroundings;
  private final Runnable onRequest;
  private final Endpoint endpoint;
  private final RandomStream random;
  private final List<MetadataRequest> requests;
  private final List<Link> links;
  private final double meanGapUs;

  public BackgroundTraffic(Surroundings surroundings, Scenario scenario, Runnable onRequest) {
    this.surroundings = surroundings;
    this.onRequest = onRequest;
    endpoint =
        new Endpoint(
            NAME,
            ClientId.NONE,
            surroundings.network().newHost(NAME),
            surroundings.random(NAME, "network"));
    random = surroundings.random(NAME, "workload");
    requests =
        scenario.topics().stream()
            .map(
                topic ->
                    new MetadataRequest(List.of(surroundings.topics().named(topic.name())), false))
            .toList();
    links = scenario.cluster().brokers().stream().map(Link::new).toList();
    meanGapUs = Micros.SECOND / surroundings.model().get(ClientModel.BACKGROUND_QPS);
  }

  public void start() {
    double gapUs = random.nextExponential() * meanGapUs;
    if (gapUs < Micros.NEVER) {
      surroundings.clock().after((long) gapUs, this::sendOne);
    }
  }

  private void sendOne() {
    MetadataRequest request =
        requests.isEmpty() ? MetadataRequest.ALL_TOPICS : random.pick(requests);
    int first = random.nextInt(links.size());
    for (int i = 0; i < links.size(); i++) {
      if (links.get((first + i) % links.size()).trySend(request)) {
        onRequest.run();
        break;
      }
    }
    start();
  }

  /** Stands for many clients' connections to one broker, so it opens at no cost. */
  private final class Link implements Connection.Listener {
    /** Past this, the broker is taken to be unresponsive and another is asked. */
    private static final int UNANSWERED_MAX = 100;

    private final int brokerId;
    private @Nullable Connection connection;
    private int unanswered;

    Link(int brokerId) {
      this.brokerId = brokerId;
    }

    boolean trySend(MetadataRequest request) {
      Host host = surroundings.network().dns().resolve(brokerId);
      if (host.isListening() && (connection == null || connection.host() != host)) {
        connection = surroundings.network().connectWarm(endpoint, host.address(), this);
        unanswered = 0;
      }
      if (connection == null || unanswered == UNANSWERED_MAX) {
        return false;
      }
      unanswered++;
      connection.send(request);
      return true;
    }

    @Override
    public void onConnected() {
      throw new IllegalStateException("a warm connection is open already");
    }

    @Override
    public void onResponse(Response response, ResponseHeader header) {
      unanswered--;
    }

    @Override
    public void onLost() {
      connection = null;
    }
  }
}
