package metasim.core.cluster.control;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.state.ClusterState;
import metasim.core.event.ClusterEvent;
import metasim.core.event.ClusterProbe;
import metasim.core.event.Events;

/**
 * The latest committed metadata. Only metrics, invariants and faults read it. After time 0, a node
 * knows only what has reached it over the network.
 */
public final class CommittedState {
  private final Events events;
  private final ClusterProbe probe;
  private final List<Consumer<Commit>> watchers = new ArrayList<>();
  private Commit latest;

  public CommittedState(Events events, ClusterProbe probe, ClusterState initial) {
    this.events = events;
    this.probe = probe;
    this.latest = new Commit(initial, 0);
    events.emit("", new ClusterEvent.ImageCommitted(initial.image(), 0));
  }

  public Commit latest() {
    return latest;
  }

  public ClusterState state() {
    return latest.state();
  }

  /** The watcher hears of every commit, including an old one that a deposed leader reports late. */
  public void watch(Consumer<Commit> watcher) {
    watchers.add(watcher);
  }

  public void record(Commit commit, Node controller) {
    if (commit.records() > latest.records()) {
      Commit earlier = latest;
      latest = commit;
      long newLeaders = commit.newLeadersSince(earlier);
      if (commit.shown() != earlier.shown() || newLeaders > 0) {
        events.emit(controller.name(), new ClusterEvent.ImageCommitted(commit.shown(), newLeaders));
      }
      probe.committed(commit.records());
    }
    watchers.forEach(watcher -> watcher.accept(commit));
  }
}
