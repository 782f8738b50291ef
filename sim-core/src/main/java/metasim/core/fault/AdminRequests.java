package metasim.core.fault;

import java.util.List;
import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.state.ClusterState;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.scenario.AdminAction;

/** Hands a scenario's admin requests to the controller. */
record AdminRequests(ClusterContext cluster, ControlPlane controlPlane, FaultLog log) {
  private static final int TOPICS_NAMED_MAX = 3;

  void play(AdminAction action) {
    if (controlPlane.activeController().isEmpty()) {
      log.start("", describe(action) + " (once there is a controller)");
    } else if (changesNothing(action)) {
      log.start("", describe(action) + " (no effect: " + whyNot(action) + ")", false);
    } else {
      log.start("", describe(action));
    }
    cluster.adminQueue().add(action);
    controlPlane.onAdminRequest();
  }

  /** Only a controller at rest is sure to meet the state that is committed now. */
  private boolean changesNothing(AdminAction action) {
    if (!controlPlane.isAtRest() || !cluster.adminQueue().isEmpty()) {
      return false;
    }
    ClusterState state = cluster.committed().state();
    MetadataDelta trial = cluster.newDelta(state);
    cluster.admin().carryOut(trial, action);
    return trial.build().image() == state.image();
  }

  private String whyNot(AdminAction action) {
    if (!(action instanceof AdminAction.CreateTopic create)) {
      return "nothing could be changed";
    }
    return cluster.admin().wasAutoCreated(create.topic().name())
        ? "a client's auto-creation came first"
        : "it exists";
  }

  private static String describe(AdminAction action) {
    if (action instanceof AdminAction.MoveLeaders move) {
      return "move the leaders of " + list(move.topics());
    } else if (action instanceof AdminAction.ElectPreferred elect) {
      return "elect the preferred leaders of " + list(elect.topics());
    } else if (action instanceof AdminAction.CreateTopic create) {
      return "create topic " + create.topic().name();
    } else if (action instanceof AdminAction.AddPartitions add) {
      return "grow " + add.topic() + " to " + add.partitions() + " partitions";
    } else if (action instanceof AdminAction.DeleteTopic delete) {
      return "delete topic " + delete.topic();
    }
    List<AdminAction.Move> moves = ((AdminAction.Reassign) action).moves();
    return "reassign partitions of "
        + list(moves.stream().map(AdminAction.Move::topic).distinct().toList());
  }

  private static String list(List<String> topics) {
    if (topics.isEmpty()) {
      return "all topics";
    }
    return topics.size() > TOPICS_NAMED_MAX ? topics.size() + " topics" : String.join(", ", topics);
  }
}
