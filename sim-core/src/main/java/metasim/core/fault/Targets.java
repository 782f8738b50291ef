package metasim.core.fault;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.node.Node;
import metasim.core.network.Host;
import metasim.core.scenario.Target;

/** Finds the nodes that an event means, and remembers whom each part has hit. */
final class Targets {
  private final ClusterContext cluster;
  private final ControlPlane controlPlane;
  private final Map<Target, Deque<Node>> hits = new HashMap<>();

  Targets(ClusterContext cluster, ControlPlane controlPlane) {
    this.cluster = cluster;
    this.controlPlane = controlPlane;
  }

  /** Each node once, in the order given. A target that means nobody is left out. */
  List<Node> nodes(List<Target> targets) {
    return resolve(targets, this::present);
  }

  /** The same, but a part means the node that it last hit, if it has hit any. */
  List<Node> nodesToRestart(List<Target> targets) {
    return resolve(targets, target -> Stream.concat(hitBy(target), present(target)));
  }

  List<Host> hosts(Target target) {
    return target == Target.Part.ZOOKEEPER
        ? controlPlane.zookeeperHosts()
        : nodes(List.of(target)).stream().map(Node::host).toList();
  }

  /** Such as "controller-1 (active)". */
  String describe(Node node) {
    if (controlPlane.activeController().filter(active -> active == node).isEmpty()) {
      return node.name();
    }
    return node.name() + (cluster.brokers().contains(node) ? " (active controller)" : " (active)");
  }

  private List<Node> resolve(List<Target> targets, Function<Target, Stream<Node>> candidates) {
    Set<Node> chosen = new LinkedHashSet<>();
    for (Target target : targets) {
      Optional<Node> found =
          candidates.apply(target).filter(node -> !chosen.contains(node)).findFirst();
      if (found.isPresent()) {
        chosen.add(found.get());
        Deque<Node> hit = hits.computeIfAbsent(target, unused -> new ArrayDeque<>());
        hit.remove(found.get());
        hit.addFirst(found.get());
      }
    }
    return List.copyOf(chosen);
  }

  /** The latest first, and those that are still down before all others. */
  private Stream<Node> hitBy(Target target) {
    return hits.getOrDefault(target, new ArrayDeque<>()).stream()
        .sorted(Comparator.comparing(node -> !node.isDown()));
  }

  private Stream<Node> present(Target target) {
    if (target == Target.Part.ACTIVE_CONTROLLER) {
      return controlPlane.activeController().stream();
    }
    if (target == Target.Part.STANDBY_CONTROLLER) {
      Node active = controlPlane.activeController().orElse(null);
      return controlPlane.controllers().stream()
          .filter(node -> node != active && node.process().lifetime().isRunning());
    }
    List<Node> named =
        target instanceof Target.Broker ? cluster.brokers() : controlPlane.controllers();
    return named.stream().filter(node -> node.name().equals(target.label()));
  }
}
