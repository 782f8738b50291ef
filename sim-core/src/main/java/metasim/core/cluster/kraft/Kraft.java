package metasim.core.cluster.kraft;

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
import metasim.core.scenario.Target;

/** A quorum of dedicated controllers, and brokers that follow its log. */
public final class Kraft implements ControlPlane {
  private static final int FIRST_EPOCH = 1;

  private final ClusterContext site;
  private final List<Node> controllers = new ArrayList<>();
  private final List<ControllerNode> seats = new ArrayList<>();
  private final Quorum quorum;

  /** Each controller's latest voter, which may be dead. */
  private final Map<Node, Voter> voters = new LinkedHashMap<>();

  public Kraft(ClusterContext site) {
    this.site = site;
    for (int number = 1; number <= site.spec().controllers(); number++) {
      Host host = site.world().network().newHost(new Target.Controller(number).label());
      controllers.add(new Node(site.world(), host, number, number - 1));
    }
    Messages.LeaderAndEpoch term =
        new Messages.LeaderAndEpoch(FIRST_EPOCH, site.firstController(controllers).index());
    MetadataLog log =
        new MetadataLog(new MetadataLog.Entry(FIRST_EPOCH, 0, site.committed().state()), List.of());
    controllers.forEach(node -> seats.add(new ControllerNode(node, term, log)));
    quorum = new Quorum(site, seats);
    for (Node node : controllers) {
      Voter voter = newVoter(node.process());
      node.process().run(voter);
      voter.startWarm();
    }
    for (Node node : site.brokers()) {
      KraftBroker broker = new KraftBroker(node.process(), quorum);
      node.process().run(broker);
      broker.startWarm(term, log);
    }
  }

  @Override
  public List<Node> controllers() {
    return controllers;
  }

  @Override
  public Program start(Incarnation process) {
    if (controllers.contains(process.node())) {
      Voter voter = newVoter(process);
      voter.start();
      return voter;
    }
    KraftBroker broker = new KraftBroker(process, quorum);
    broker.start();
    return broker;
  }

  private Voter newVoter(Incarnation process) {
    Voter voter = new Voter(process, quorum, seats.get(process.node().index()));
    voters.put(process.node(), voter);
    return voter;
  }

  @Override
  public List<Claim> claims() {
    List<Claim> claims = new ArrayList<>();
    voters.forEach(
        (node, voter) ->
            voter
                .leadership()
                .ifPresent(leadership -> claims.add(new Claim(leadership.epoch(), node))));
    return claims;
  }

  @Override
  public void onAdminRequest() {
    // Through the leader's clock, so that a paused one waits and a deposed one does nothing.
    for (Voter voter : voters.values()) {
      voter
          .leadership()
          .ifPresent(
              leadership ->
                  leadership
                      .clock()
                      .after(
                          0,
                          () -> leadership.controller().ifPresent(ActiveController::serveAdmin)));
    }
  }

  @Override
  public boolean isAtRest() {
    int settled = 0;
    for (Node node : controllers) {
      if (node.process().isCaughtUp()) {
        settled++;
      } else if (!node.isDown()) {
        return false;
      }
    }
    return settled >= quorum.majority() && voters.values().stream().anyMatch(this::leadsAtRest);
  }

  private boolean leadsAtRest(Voter voter) {
    return voter
        .leadership()
        .filter(
            leader -> leader.controller().isPresent() && leader.state() == site.committed().state())
        .isPresent();
  }
}
