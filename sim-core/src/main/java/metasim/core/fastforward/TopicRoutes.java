package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.List;
import metasim.core.client.Skippable;
import metasim.core.cluster.broker.replica.SkippedWrites;
import metasim.core.metadata.Topic;

/** One topic's routes, and the groups that read them. */
final class TopicRoutes {
  final Topic topic;
  final List<GroupWatch> readers = new ArrayList<>(1);
  final SkippedWrites skippedWrites;

  /** How many of its routes are known to be quiet. */
  int quietRoutes;

  /** When it is next worth looking whether all are. */
  long nextLookUs;

  /** The check in which {@link #writable} was found. */
  int writableIn;

  boolean writable;

  private final List<Route> routes = new ArrayList<>();

  TopicRoutes(Topic topic, SkippedWrites skippedWrites) {
    this.topic = topic;
    this.skippedWrites = skippedWrites;
  }

  Route route(int partition) {
    while (routes.size() <= partition) {
      routes.add(new Route(this, topic.partition(routes.size())));
    }
    return routes.get(partition);
  }

  /** Each of its groups is taken to have read so many skipped records. */
  void countRead(double records) {
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).reads.add(records);
    }
  }

  void forgetRates() {
    routes.forEach(route -> route.recordsPerS = 0);
  }

  /**
   * Its routes have to be judged afresh. The groups have yet to commit the last that they skipped.
   */
  void forgetQuiet(long nowUs) {
    for (int i = 0; quietRoutes > 0 && i < routes.size(); i++) {
      Route route = routes.get(i);
      if (route.quietLeader != Skippable.NONE) {
        for (GroupWatch group : readers) {
          group.reads.leaveUncommitted(route, nowUs - route.judgedUs);
        }
        route.quietLeader = Skippable.NONE;
        quietRoutes--;
      }
    }
  }
}
