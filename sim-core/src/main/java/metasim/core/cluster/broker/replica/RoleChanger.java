package metasim.core.cluster.broker.replica;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.kernel.Sampler;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.model.BrokerModel;

/** Takes a broker's replicas from one image to the next, one partition at a time. */
public final class RoleChanger {
  private record Update(ClusterImage image, Runnable onDone) {}

  /**
   * How many role changes of each update pay the cold cost. The code seldom runs, so the JVM has
   * not optimized it.
   */
  private static final int COLD_CHANGES = 20;

  private final BrokerProcess process;
  private final ReplicaManager replicas;
  private final Sampler roleChangeTime;
  private final Sampler newReplicaTime;
  private final Sampler coldTime;
  private final Deque<Update> updates = new ArrayDeque<>();
  private ClusterImage applied = ClusterImage.EMPTY;
  private int changesInUpdate;
  private long coldUs;

  public RoleChanger(BrokerProcess process, ReplicaManager replicas) {
    this.process = process;
    this.replicas = replicas;
    this.roleChangeTime = process.sampler(BrokerModel.ROLE_CHANGE_TIME);
    this.newReplicaTime = process.sampler(BrokerModel.NEW_REPLICA_TIME);
    this.coldTime = process.sampler(BrokerModel.COLD_ROLE_CHANGE_TIME);
  }

  /** Takes on every role at once. */
  public void startWarm(ClusterImage image) {
    changesTo(image).forEach(replicas::apply);
    replicas.startFetchersWarm();
  }

  public void update(ClusterImage image, Runnable onDone) {
    updates.add(new Update(image, onDone));
    if (updates.size() == 1) {
      proceed(changesTo(image).iterator());
    }
  }

  public boolean isIdle() {
    return updates.isEmpty();
  }

  private List<RoleChange> changesTo(ClusterImage image) {
    List<RoleChange> changes = RoleChange.between(applied, image, process.info().id());
    applied = image;
    changesInUpdate = 0;
    // Draw once for the whole update, because whatever slows a broker down outlasts one change.
    coldUs = process.roleWorkUs(coldTime);
    return changes;
  }

  private void proceed(Iterator<RoleChange> changes) {
    while (changes.hasNext()) {
      RoleChange change = changes.next();
      long workUs = workUs(change);
      if (workUs > 0) {
        process
            .lifetime()
            .after(
                workUs,
                () -> {
                  replicas.apply(change);
                  proceed(changes);
                });
        return;
      }
      replicas.apply(change);
    }
    replicas.finishChanges();
    Update done = updates.remove();
    if (!updates.isEmpty()) {
      Iterator<RoleChange> next = changesTo(updates.getFirst().image()).iterator();
      process.lifetime().after(0, () -> proceed(next));
    }
    done.onDone().run();
  }

  private long workUs(RoleChange change) {
    Replica replica = replicas.replica(change.partition());
    PartitionState state = change.state();
    if (state == null) {
      return 0;
    }
    if (replica != null && state.leaderEpoch() <= replica.state().leaderEpoch()) {
      return 0;
    }
    long firstLeadUs = state.leader() == process.info().id() ? process.beginLeading() : 0;
    return firstLeadUs
        + (++changesInUpdate <= COLD_CHANGES ? coldUs : 0)
        + process.roleWorkUs(replica == null ? newReplicaTime : roleChangeTime);
  }
}
