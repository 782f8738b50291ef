package metasim.core.cluster.zookeeper;

import metasim.core.cluster.node.Port;
import metasim.core.metadata.BrokerInfo;

/**
 * A broker's ephemeral node under {@code /brokers/ids}.
 *
 * @param controllerPort open only while the broker is the controller
 */
record Member(
    BrokerInfo broker,
    long session,
    Port<PushInbox> brokerPort,
    Port<ZkController> controllerPort) {
  int id() {
    return broker.id();
  }
}
