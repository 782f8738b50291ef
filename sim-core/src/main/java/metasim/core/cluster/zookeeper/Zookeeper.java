package metasim.core.cluster.zookeeper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Program;
import metasim.core.network.Host;

/** A ZooKeeper ensemble, and brokers of which one is the controller. */
public final class Zookeeper implements ControlPlane {
  private final ClusterContext cluster;
  private final Ensemble ensemble;

  public Zookeeper(ClusterContext cluster) {
    this.cluster = cluster;
    this.ensemble = new Ensemble(cluster);
    List<ZkBroker> brokers = new ArrayList<>();
    List<Member> members = new ArrayList<>();
    for (Node node : cluster.brokers()) {
      ZkBroker broker = new ZkBroker(cluster, node.process(), ensemble);
      node.process().run(broker);
      brokers.add(broker);
      members.add(broker.session().startWarm());
    }
    ensemble.startControllerWarm(members.get(cluster.firstController(cluster.brokers()).index()));
    brokers.forEach(broker -> broker.startWarm(ensemble.ephemeralNodes()));
  }

  @Override
  public List<Node> controllers() {
    return cluster.brokers();
  }

  @Override
  public Program start(Incarnation process) {
    ZkBroker broker = new ZkBroker(cluster, process, ensemble);
    broker.session().start();
    return broker;
  }

  @Override
  public Optional<ZkController> leaderOn(Node node) {
    return node.process().program(ZkBroker.class).flatMap(ZkBroker::controller);
  }

  @Override
  public boolean isAtRest() {
    return cluster.brokers().stream()
        .flatMap(node -> leaderOn(node).stream())
        .anyMatch(controller -> controller.isAtRestWith(ensemble.ephemeralNodes()));
  }

  @Override
  public List<Host> zookeeperHosts() {
    return List.of(ensemble.host());
  }

  @Override
  public boolean hasSession(Node broker) {
    return sessionOf(broker).filter(ZkSession::isAlive).isPresent();
  }

  @Override
  public void expireSession(Node broker, long lengthUs) {
    sessionOf(broker).orElseThrow().expire(lengthUs);
  }

  private static Optional<ZkSession> sessionOf(Node broker) {
    return broker.process().program(ZkBroker.class).map(ZkBroker::session);
  }
}
