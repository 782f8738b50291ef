package metasim.core.metrics;

import java.util.ArrayList;
import java.util.List;
import metasim.core.event.ClusterEvent;
import metasim.core.event.FaultEvent;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Micros;
import metasim.core.result.Milestone;
import metasim.core.result.Milestone.Kind;

/** Keeps the run's faults and the cluster's main steps, in words. */
final class Milestones {
  /** Past this many, only faults are kept: a flapping cluster must not fill the memory. */
  private static final int KEPT_MAX = 5_000;

  private final List<Milestone> kept = new ArrayList<>();

  List<Milestone> all() {
    return kept;
  }

  void onEvent(SimEvent event) {
    String actor = event.actor();
    SimEvent.Detail detail = event.detail();
    if (detail instanceof FaultEvent fault) {
      add(event, Kind.EVENT, fault.label());
    } else if (detail instanceof ClusterEvent.ElectionStarted) {
      add(event, Kind.ELECTION_STARTED, actor + " gives up on the active controller");
    } else if (detail instanceof ClusterEvent.ControllerReloading) {
      add(event, Kind.ELECTION_STARTED, actor + " takes over as controller, and reloads the state");
    } else if (detail instanceof ClusterEvent.ControllerElected) {
      add(event, Kind.CONTROLLER_ELECTED, actor + " is the active controller");
    } else if (detail instanceof ClusterEvent.BrokerFenced fenced) {
      add(event, Kind.BROKER_FENCED, actor + " is fenced: " + words(fenced.reason()));
    } else if (detail instanceof ClusterEvent.BrokerUnfenced) {
      add(event, Kind.BROKER_UNFENCED, actor + " is unfenced");
    } else if (detail instanceof ClusterEvent.BrokerStopped stopped) {
      add(event, Kind.BROKER_STOPPED, actor + " has stopped" + words(stopped.reason()));
    } else if (detail instanceof ClusterEvent.ImageCommitted commit && commit.newLeaders() > 0) {
      add(event, Kind.LEADERS_COMMITTED, leaders(commit.newLeaders()) + " committed");
    } else if (detail instanceof ClusterEvent.LeadersApplied applied) {
      add(event, Kind.LEADERS_APPLIED, actor + " shows " + leaders(applied.newLeaders()));
    } else if (detail instanceof ClusterEvent.Rebalanced) {
      add(event, Kind.REBALANCED, actor + " rebalanced");
    }
  }

  private void add(SimEvent event, Kind kind, String text) {
    if (kind == Kind.EVENT || kept.size() < KEPT_MAX) {
      kept.add(new Milestone(Micros.toMillis(event.timeUs()), kind, event.actor(), text));
    }
  }

  private static String leaders(long count) {
    return count + (count == 1 ? " new leader" : " new leaders");
  }

  private static String words(ClusterEvent.FencingReason reason) {
    return switch (reason) {
      case SESSION_EXPIRED -> "its session ran out";
      case REPLACED -> "another process has taken its place";
      case SHUTTING_DOWN -> "it is shutting down";
    };
  }

  private static String words(ClusterEvent.StopReason reason) {
    return switch (reason) {
      case SHUT_DOWN -> "";
      case SHUTDOWN_TIMED_OUT -> " without the controller's leave";
      case REGISTRATION_TIMED_OUT -> ": it could not register in time";
    };
  }
}
