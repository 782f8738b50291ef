package metasim.core.cluster.kraft;

import java.util.LinkedHashMap;
import java.util.Map;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.node.Incarnation;
import metasim.core.model.ControlModel;
import metasim.core.model.Model;

/** The what-if in which the leader sends each committed change to every broker, unasked. */
final class MetadataPush {
  private final boolean enabled;
  private final Map<Incarnation, MetadataLoader> brokers = new LinkedHashMap<>();

  MetadataPush(Model model) {
    this.enabled = model.get(ControlModel.PUSH_METADATA);
  }

  void subscribe(Incarnation broker, MetadataLoader loader) {
    if (enabled) {
      brokers.put(broker, loader);
      broker.whenDead(() -> brokers.remove(broker));
    }
  }

  /** A push that is lost is made up for by the broker's next fetch. */
  void send(Incarnation leader, Commit commit) {
    long committedUs = leader.nowUs();
    brokers.forEach(
        (broker, loader) ->
            leader.transmit(
                broker.host(),
                () -> broker.lifetime().run(() -> loader.onPushed(commit, committedUs))));
  }
}
