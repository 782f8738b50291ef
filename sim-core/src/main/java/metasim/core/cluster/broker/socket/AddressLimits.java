package metasim.core.cluster.broker.socket;

import java.util.HashMap;
import java.util.Map;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.model.BrokerModel;
import metasim.core.network.Endpoint;
import metasim.core.settings.BrokerSettings;

/** {@code max.connections.per.ip} and the {@code connection_creation_rate} quota. */
final class AddressLimits {
  private final BrokerProcess process;
  private final int connectionsMax;
  private final long ratePerSecond;
  private final boolean fleetSharesAddress;
  private final Map<String, Integer> connections = new HashMap<>();
  private final Map<String, RateQuota> rates = new HashMap<>();

  AddressLimits(BrokerProcess process) {
    this.process = process;
    this.connectionsMax = process.config().intValue(BrokerSettings.MAX_CONNECTIONS_PER_IP);
    this.ratePerSecond = process.config().get(BrokerSettings.CONNECTION_CREATION_RATE);
    this.fleetSharesAddress = process.scenario().model().get(BrokerModel.FLEET_SHARES_ADDRESS);
  }

  boolean isFull(Endpoint client) {
    return isCounting() && connections.getOrDefault(addressOf(client), 0) >= connectionsMax;
  }

  /** Counts an attempt, or returns how long it is held before it is closed. */
  long holdUs(Endpoint client) {
    if (ratePerSecond == BrokerSettings.NO_QUOTA) {
      return 0;
    }
    RateQuota rate =
        rates.computeIfAbsent(
            addressOf(client), unused -> new RateQuota(process.config(), (double) ratePerSecond));
    rate.record(process.nowUs(), 1);
    long holdUs = rate.throttleUs(process.nowUs());
    if (holdUs > 0) {
      rate.record(process.nowUs(), -1);
    }
    return holdUs;
  }

  void count(Endpoint client, int change) {
    if (isCounting()) {
      connections.merge(addressOf(client), change, Integer::sum);
    }
  }

  boolean isCounting() {
    return connectionsMax != Integer.MAX_VALUE;
  }

  private String addressOf(Endpoint client) {
    return fleetSharesAddress ? client.host().name() : client.name();
  }
}
