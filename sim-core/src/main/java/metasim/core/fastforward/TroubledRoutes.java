package metasim.core.fastforward;

import java.util.BitSet;
import java.util.IdentityHashMap;
import metasim.core.client.RouteSkippable;
import metasim.core.cluster.Cluster;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.metrics.RunMeter;

/**
 * The truth about routes at one moment. Thousands of clients share an image, and so its verdict.
 */
final class TroubledRoutes implements RouteSkippable.Judge {
  private final Cluster cluster;
  private final RunMeter meter;
  private final IdentityHashMap<TopicImage, BitSet> verdicts = new IdentityHashMap<>();

  TroubledRoutes(Cluster cluster, RunMeter meter) {
    this.cluster = cluster;
    this.meter = meter;
  }

  @Override
  public boolean isTroubled(TopicImage topic, int partition) {
    return verdict(topic).get(partition);
  }

  boolean isAnyTroubled(TopicImage topic) {
    return !verdict(topic).isEmpty();
  }

  /** Call it once the clock has moved on. */
  void clear() {
    if (!verdicts.isEmpty()) {
      verdicts.clear();
    }
  }

  private BitSet verdict(TopicImage topic) {
    BitSet troubled = verdicts.get(topic);
    if (troubled == null) {
      troubled = judge(topic);
      verdicts.put(topic, troubled);
    }
    return troubled;
  }

  private BitSet judge(TopicImage topic) {
    BitSet troubled = new BitSet();
    for (int partition = 0; partition < topic.partitionCount(); partition++) {
      troubled.set(
          partition,
          meter.namesWrongLeader(topic, partition)
              || !cluster
                  .dataPlane()
                  .takesWritesAtOnce(
                      topic.partition(partition).leader(),
                      new TopicPartition(topic.topic(), partition)));
    }
    return troubled;
  }
}
