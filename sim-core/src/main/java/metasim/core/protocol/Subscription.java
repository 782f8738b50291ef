package metasim.core.protocol;

import java.util.List;
import metasim.core.metadata.Topic;

/** A member of a group, and the topics that it wants. */
public record Subscription(String memberId, List<Topic> topics) {}
