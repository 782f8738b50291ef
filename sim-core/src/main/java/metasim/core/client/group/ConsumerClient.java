package metasim.core.client.group;

import java.util.stream.Stream;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicPartition;

/** One consumer object of some library, from its construction to its closing. */
public interface ConsumerClient {
  /** Has been a member since before time 0, with this image cached and its connections open. */
  void startWarm(ClusterImage image);

  /** Starts cold, knowing only its bootstrap servers. */
  void start();

  /** Commits, leaves the group and closes its connections. */
  void close();

  GroupMember member();

  /** Its partitions of which a new record would not be fetched at once. Only fast-forward asks. */
  Stream<TopicPartition> unread(Leaders truth);

  /** Who really leads. */
  interface Leaders {
    boolean leads(int brokerId, TopicPartition partition);
  }

  /** Throws an {@link IllegalStateException} if its state is not one that it can be in. */
  default void checkInvariants() {}
}
