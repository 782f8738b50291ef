package metasim.core.cluster;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import metasim.core.cluster.broker.Broker;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.CommittedState;
import metasim.core.kernel.Invariant;
import metasim.core.metadata.ClusterImage;
import org.jspecify.annotations.Nullable;

/** Committed history never forks, and each broker's cache moves only forwards along it. */
final class CachesFollowTheLog implements Invariant {
  private final Collection<Broker> brokers;
  private final Map<Long, ClusterImage> committed = new HashMap<>();
  private final Map<Broker, ClusterImage> lastSeen = new HashMap<>();
  private @Nullable ClusterImage fork;

  CachesFollowTheLog(CommittedState committed, Collection<Broker> brokers) {
    this.brokers = brokers;
    onCommit(committed.latest());
    committed.watch(this::onCommit);
  }

  private void onCommit(Commit commit) {
    ClusterImage first = committed.putIfAbsent(commit.shown().version(), commit.shown());
    if (first != null && first != commit.shown()) {
      fork = first;
    }
  }

  @Override
  public void check() {
    if (fork != null) {
      throw new IllegalStateException("two images were committed as version " + fork.version());
    }
    brokers.forEach(this::check);
  }

  private void check(Broker broker) {
    ClusterImage cache = broker.cache();
    ClusterImage before = lastSeen.getOrDefault(broker, ClusterImage.EMPTY);
    if (cache == before) {
      return;
    }
    if (committed.get(cache.version()) != cache) {
      throw new IllegalStateException(broker.info() + " shows an image that was never committed");
    }
    if (cache.version() < before.version()) {
      throw new IllegalStateException(broker.info() + " went back to version " + cache.version());
    }
    lastSeen.put(broker, cache);
  }
}
