package metasim.core.cluster.control;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Program;
import metasim.core.network.Host;

/**
 * KRaft or ZooKeeper mode. Its constructor starts every node warm, as if it had long been running.
 */
public interface ControlPlane {
  /** A node's claim to lead the control plane in one epoch. */
  record Claim(int epoch, Node node) {}

  /** The role of a node that believes it leads the control plane. */
  interface Leader {
    int epoch();

    /** Looks at the {@link AdminQueue}. */
    void onAdminRequest();
  }

  /** The nodes that can become the active controller. */
  List<Node> controllers();

  /** Starts the node's program in a new process. */
  Program start(Incarnation process);

  /** Empty unless the node is alive and believes that it leads. */
  Optional<? extends Leader> leaderOn(Node node);

  /**
   * Every node that believes it leads. All but the one with the highest epoch have been deposed.
   */
  default List<Claim> claims() {
    return controllers().stream()
        .flatMap(node -> leaderOn(node).map(leader -> new Claim(leader.epoch(), node)).stream())
        .toList();
  }

  /** Has the active controller, if there is one, look at the {@link AdminQueue}. */
  default void onAdminRequest() {
    controllers().forEach(node -> leaderOn(node).ifPresent(Leader::onAdminRequest));
  }

  /** Whether a controller is active and has nothing under way. */
  boolean isAtRest();

  /** The hosts of the ZooKeeper ensemble. */
  default List<Host> zookeeperHosts() {
    return List.of();
  }

  /** Whether the broker has a ZooKeeper session for {@link #expireSession} to end. */
  default boolean hasSession(Node broker) {
    return false;
  }

  /** Ends the broker's ZooKeeper session. It finds out after {@code lengthUs}. */
  default void expireSession(Node broker, long lengthUs) {}

  default Optional<Node> activeController() {
    return claims().stream().max(Comparator.comparingInt(Claim::epoch)).map(Claim::node);
  }
}
