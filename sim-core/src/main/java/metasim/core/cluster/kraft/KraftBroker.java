package metasim.core.cluster.kraft;

import java.util.Optional;
import metasim.core.cluster.broker.Broker;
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
    ClusterContext site = quorum.site();
    this.observer = new Observer(process, quorum, this::onFetched);
    this.local = new LocalBroker(site, process, observer::knownController);
    this.loader = new MetadataLoader(process, local);
    this.lifecycle = new BrokerLifecycle(site, process, local, loader, observer);
    quorum.push.subscribe(process, loader);
  }

  void startWarm(Messages.LeaderAndEpoch term, MetadataLog log) {
    loader.startWarm(log.committed().asCommit());
    observer.startWarm(term, log);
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

  @Override
  public Optional<Broker> broker() {
    return Optional.of(local.broker());
  }
}
