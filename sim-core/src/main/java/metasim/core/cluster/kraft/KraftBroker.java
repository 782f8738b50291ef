package metasim.core.cluster.kraft;

import metasim.core.cluster.control.ClusterContext;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Program;

/** A broker's process in KRaft mode: it fetches the log, applies it, and sends heartbeats. */
final class KraftBroker implements Program {

  private final Observer observer;
  private final LocalBroker local;
  private final MetadataLoader loader;
  private final BrokerLifecycle lifecycle;

  KraftBroker(Incarnation process, Quorum quorum) {
    ClusterContext cluster = quorum.cluster();
    this.observer = new Observer(process, quorum, this::onFetched);
    this.local = new LocalBroker(cluster, process, observer::knownController);
    this.loader = new MetadataLoader(process, local);
    this.lifecycle = new BrokerLifecycle(cluster, process, local, loader, observer);
    quorum.push.subscribe(process, loader);
  }

  void startWarm(Messages.LeaderAndEpoch leaderAndEpoch, MetadataLog log) {
    loader.startWarm(log.committed().asCommit());
    observer.startWarm(leaderAndEpoch, log);
    lifecycle.startWarm();
  }

  void start() {
    observer.search();
    lifecycle.start();
  }

  private void onFetched(Commit commit) {
    loader.onFetched(commit);
  }

  @Override
  public void shutDown() {
    lifecycle.shutDown();
  }

  @Override
  public void onDeath() {
    local.stop();
  }

  @Override
  public boolean isUp() {
    return lifecycle.isRunning();
  }

  @Override
  public boolean isCaughtUp() {
    return loader.isIdle() && local.showsLatestImage();
  }
}
