package metasim.core.cluster.control;

import java.util.function.Function;
import metasim.core.cluster.node.Reply;
import metasim.core.cluster.state.MetadataDelta;

/** The active controller, as a broker's request meets it. */
public interface Controller {
  /** Makes changes when their turn comes, and replies once they are durable. */
  <R> void decide(Function<MetadataDelta, R> decision, Reply<R> reply);
}
