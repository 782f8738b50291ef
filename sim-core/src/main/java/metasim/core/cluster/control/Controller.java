package metasim.core.cluster.control;

import java.util.function.Function;
import metasim.core.cluster.node.Reply;
import metasim.core.cluster.state.MetadataDelta;

/** The active controller, as brokers' requests see it in either mode. */
public interface Controller {
  /**
   * Queues the decision, which makes its changes in the delta, and replies with its result once
   * they are committed.
   */
  <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply);
}
