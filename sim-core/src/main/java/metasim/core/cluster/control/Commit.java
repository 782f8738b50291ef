package metasim.core.cluster.control;

import metasim.core.cluster.state.ClusterState;
import metasim.core.metadata.ClusterImage;

/**
 * A state that has become durable.
 *
 * @param shown the image for the brokers' metadata caches; ZooKeeper mode hides dead leaders in it
 * @param records the length of the metadata log up to it
 */
public record Commit(ClusterState state, ClusterImage shown, long records) {
  public static final Commit NONE = new Commit(ClusterState.EMPTY, ClusterImage.EMPTY, -1);

  public Commit(ClusterState state, long records) {
    this(state, state.image(), records);
  }

  long newLeadersSince(Commit earlier) {
    return earlier == NONE ? 0 : state.leaderChanges() - earlier.state.leaderChanges();
  }
}
