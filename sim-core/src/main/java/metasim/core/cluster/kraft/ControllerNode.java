package metasim.core.cluster.kraft;

import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Port;

/** A place in the quorum: its addresses, and what its disk keeps across restarts. */
final class ControllerNode {
  final Node node;
  final Port<Voter> raftPort;

  /** Open only while this node is the active controller; a refusal stands for NOT_CONTROLLER. */
  final Port<ActiveController> controllerPort;

  Messages.LeaderAndEpoch term;
  int votedFor = Messages.NOBODY;
  MetadataLog log;

  ControllerNode(Node node, Messages.LeaderAndEpoch term, MetadataLog log) {
    this.node = node;
    this.raftPort = new Port<>(node.host());
    this.controllerPort = new Port<>(node.host());
    this.term = term;
    this.log = log;
  }
}
