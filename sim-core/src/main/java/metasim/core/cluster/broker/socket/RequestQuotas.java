package metasim.core.cluster.broker.socket;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.event.ClientId;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.network.Endpoint;
import metasim.core.settings.BrokerSettings;

/** The {@code request_percentage} quota. The clients of a fleet share one, as one user does. */
final class RequestQuotas {
  private final Clock clock;
  private final List<RateQuota> byFleet = new ArrayList<>();

  RequestQuotas(BrokerProcess process) {
    this.clock = process.lifetime();
    long percent = process.config().get(BrokerSettings.REQUEST_PERCENTAGE);
    int fleets = percent == BrokerSettings.NO_QUOTA ? 0 : process.scenario().fleets().size();
    for (int fleet = 0; fleet < fleets; fleet++) {
      byFleet.add(new RateQuota(process.config(), percent / 100.0 * Micros.SECOND));
    }
  }

  void record(Endpoint client, long workUs) {
    if (covers(client)) {
      byFleet.get(client.id().fleet()).record(clock.nowUs(), (double) workUs);
    }
  }

  long throttleUs(Endpoint client) {
    return covers(client) ? byFleet.get(client.id().fleet()).throttleUs(clock.nowUs()) : 0;
  }

  private boolean covers(Endpoint client) {
    return !byFleet.isEmpty() && client.id() != ClientId.NONE;
  }
}
