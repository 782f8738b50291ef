package metasim.core.cluster.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import metasim.core.cluster.state.ClusterState;
import metasim.core.scenario.AdminAction;

/**
 * The scenario's admin requests that are not committed yet. {@link ClusterState} counts the
 * requests carried out, so each takes effect exactly once, however often the controller changes.
 */
public final class AdminQueue {
  private final List<AdminAction> pending = new ArrayList<>();
  private long committed;

  public AdminQueue(CommittedState committed) {
    committed.watch(commit -> dropUpTo(commit.state().adminRequests()));
  }

  public void add(AdminAction action) {
    pending.add(action);
  }

  public boolean isEmpty() {
    return pending.isEmpty();
  }

  /**
   * The first request that the state does not reflect. Empty if the state is behind the committed
   * one, as a deposed controller's is.
   */
  public Optional<AdminAction> nextFor(ClusterState state) {
    long position = state.adminRequests() - committed;
    return position >= 0 && position < pending.size()
        ? Optional.of(pending.get((int) position))
        : Optional.empty();
  }

  private void dropUpTo(long count) {
    if (count > committed) {
      pending.subList(0, (int) (count - committed)).clear();
      committed = count;
    }
  }
}
