package metasim.core.fastforward;

import static java.util.Objects.requireNonNull;

import metasim.core.client.Fleet;
import metasim.core.client.group.ConsumerApplication;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.ConsumerGroup;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The consumers of one group, by their index in its fleet. */
final class Members {
  private final Fleet fleet;
  private @Nullable ConsumerGroup group;

  Members(Fleet fleet) {
    this.fleet = fleet;
  }

  int count() {
    return fleet.clients().size();
  }

  /** Whether it has yet to start, and will then begin at the end of the log. */
  boolean isAbsent() {
    if (group == null && count() > 0) {
      group = application(0).group();
    }
    return group == null || !group.isOpen();
  }

  /** Only for a group that is not absent. */
  ConsumerGroup group() {
    return requireNonNull(group);
  }

  /** The member that was last given the partition, or -1. */
  int ownerOf(TopicPartition partition) {
    return isAbsent() ? -1 : group().lastOwner(partition);
  }

  /** Null for -1, and for a member that is stopped or paused. */
  @Nullable ConsumerClient consumer(int member) {
    return member < 0 ? null : application(member).consumer();
  }

  private ConsumerApplication application(int member) {
    return (ConsumerApplication) fleet.clients().get(member);
  }
}
