package metasim.core.cluster.zookeeper;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Program;
import metasim.core.network.Host;

/** A ZooKeeper ensemble, and brokers of which one is the controller. */
public final class Zookeeper implements ControlPlane {
  private final ClusterContext site;
  private final Ensemble ensemble;

  /** Each node's latest broker, which may be dead. */
  private final Map<Node, ZkBroker> brokers = new LinkedHashMap<>();

  public Zookeeper(ClusterContext site) {
    this.site = site;
    this.ensemble = new Ensemble(site);
    List<Member> members = new ArrayList<>();
    for (Node node : site.brokers()) {
      ZkBroker broker = newBroker(node.process());
      node.process().run(broker);
      members.add(broker.settleSession());
    }
    ensemble.settleController(members.get(site.firstController(site.brokers()).index()));
    brokers.values().forEach(broker -> broker.startWarm(ensemble.membership()));
  }

  @Override
  public List<Node> controllers() {
    return site.brokers();
  }

  @Override
  public Program start(Incarnation process) {
    ZkBroker broker = newBroker(process);
    broker.start();
    return broker;
  }

  private ZkBroker newBroker(Incarnation process) {
    ZkBroker broker = new ZkBroker(site, process, ensemble);
    brokers.put(process.node(), broker);
    return broker;
  }

  @Override
  public List<Claim> claims() {
    List<Claim> claims = new ArrayList<>();
    brokers.forEach(
        (node, broker) ->
            broker
                .controller()
                .ifPresent(controller -> claims.add(new Claim(controller.epoch(), node))));
    return claims;
  }

  @Override
  public void onAdminRequest() {
    brokers.values().forEach(broker -> broker.controller().ifPresent(ZkController::serveAdmin));
  }

  @Override
  public boolean isAtRest() {
    return brokers.values().stream()
        .flatMap(broker -> broker.controller().stream())
        .anyMatch(controller -> controller.isAtRestWith(ensemble.membership()));
  }

  @Override
  public List<Host> zookeeperHosts() {
    return List.of(ensemble.host());
  }

  @Override
  public boolean hasSession(Node broker) {
    return broker.process().broker().isPresent() && sessionOf(broker).isAlive();
  }

  @Override
  public void expireSession(Node broker, long lengthUs) {
    sessionOf(broker).expire(lengthUs);
  }

  private ZkSession sessionOf(Node broker) {
    return requireNonNull(brokers.get(broker)).session();
  }
}
