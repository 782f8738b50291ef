package metasim.studies.random;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import metasim.core.event.ClusterEvent;
import metasim.core.event.SimEvent;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.TopicImage;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;

/** Tells from the controller's decisions alone whether an in-sync replica has always survived. */
final class Elections implements Consumer<SimEvent> {
  /** These come back with an empty disk. */
  private final Set<Target> replaced = new HashSet<>();

  private ClusterImage image = ClusterImage.EMPTY;
  private boolean unclean;
  private boolean wiped;

  Elections(Scenario scenario) {
    scenario.events().stream()
        .map(
            event ->
                event.action() instanceof NodeAction.Replace replace
                    ? replace.nodes()
                    : List.<Target>of())
        .forEach(replaced::addAll);
  }

  /** Whether some leader was elected from outside the ISR. */
  boolean wereUnclean() {
    return unclean;
  }

  boolean keptAnInSyncReplica() {
    return !unclean && !wiped;
  }

  @Override
  public void accept(SimEvent event) {
    if (event.detail() instanceof ClusterEvent.ImageCommitted commit) {
      for (TopicImage topic : commit.image().topics()) {
        compare(image.topic(topic.topic()), topic);
      }
      image = commit.image();
    }
  }

  private void compare(TopicImage before, TopicImage after) {
    for (int index = 0; index < after.partitionCount(); index++) {
      PartitionState state = after.partition(index);
      wiped |=
          !state.isr().isEmpty()
              && state.isr().stream().map(Target.Broker::new).allMatch(replaced::contains);
      if (before != null && before.id() == after.id() && index < before.partitionCount()) {
        unclean |= state.hasLeader() && !before.partition(index).isr().contains(state.leader());
      }
    }
  }
}
