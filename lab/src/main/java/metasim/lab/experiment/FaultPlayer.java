package metasim.lab.experiment;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.lab.agent.ClientsMain;
import metasim.lab.live.LiveCluster;
import metasim.lab.live.Operator;
import metasim.lab.live.ServerProcess;
import metasim.lab.recording.Fault;
import metasim.lab.recording.Setup;
import org.jspecify.annotations.Nullable;

/** Does the faults of one run to a live cluster, each at its time. */
final class FaultPlayer {
  private final LiveCluster cluster;
  private final Operator operator;
  private final Setup setup;
  private final Map<String, Integer> lastHitByPart = new HashMap<>();

  FaultPlayer(LiveCluster cluster, Operator operator, Setup setup) {
    this.cluster = cluster;
    this.operator = operator;
    this.setup = setup;
  }

  /** Returns the faults as they took place. */
  List<Fault> play(long zeroMs) throws IOException, InterruptedException {
    List<Fault> played = new ArrayList<>();
    for (Fault fault : setup.faults()) {
      ClientsMain.sleepUntil(zeroMs + fault.timeMs());
      Integer node = play(fault);
      played.add(fault.happened(System.currentTimeMillis() - zeroMs, node));
    }
    return played;
  }

  private @Nullable Integer play(Fault fault) throws IOException, InterruptedException {
    Integer node = nodeOf(fault);
    switch (fault.action()) {
      case KILL -> server(node).kill();
      case TERMINATE -> server(node).terminate();
      case START -> server(node).start();
      case PAUSE -> server(node).pause();
      case RESUME -> server(node).resume();
      case ISOLATE, HEAL -> throw new IllegalArgumentException("the lab drops no packets");
      case ELECT_PREFERRED -> operator.electPreferred();
      case CREATE_TOPIC -> operator.create(setup.topicOf(fault));
    }
    return node;
  }

  private ServerProcess server(@Nullable Integer node) {
    return cluster.server(requireNonNull(node));
  }

  private @Nullable Integer nodeOf(Fault fault) {
    String part = fault.target();
    if (part == null || fault.node() != null || fault.action() == Fault.Kind.CREATE_TOPIC) {
      return fault.node();
    }
    if (fault.action().hits() || !lastHitByPart.containsKey(part)) {
      lastHitByPart.put(
          part,
          part.equals(Fault.ACTIVE_CONTROLLER)
              ? cluster.activeController()
              : cluster.standbyController());
    }
    return lastHitByPart.get(part);
  }
}
