package metasim.core.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Weights;
import org.jspecify.annotations.Nullable;

/** What records that were never simulated mean for the idleness of a producer's connections. */
public final class Idleness {
  /** A connection used this often within an idle limit is all but sure never to reach it. */
  private static final double USES_PER_LIMIT_MIN = 20;

  /** Fewer than one in a million idle times are this many times their mean. */
  private static final double NEGLIGIBLE_MEANS = 14;

  private Idleness() {}

  /**
   * Draws how long ago, at time 0, a producer last wrote to a leader, given its id. Were all its
   * connections fresh, those of a slow fleet would reach their idle limit together.
   */
  public static IntToLongFunction atStartUs(
      ClientContext context, int leaders, double recordsPerVisit) {
    RandomStream random = context.random("idle times");
    return broker ->
        (long)
            Math.min(
                meanUs(context, oneIn(context, leaders, broker), recordsPerVisit)
                    * random.nextExponential(),
                (double) Micros.NEVER);
  }

  /** Whether all those connections are open at time 0, and would last the run even if unused. */
  public static boolean outlastsRun(
      ClientContext context, List<BrokerInfo> leaders, double recordsPerVisit, long limitUs) {
    double rarest = 0;
    for (BrokerInfo leader : leaders) {
      rarest = Math.max(rarest, oneIn(context, leaders.size(), leader.id()));
    }
    return limitUs - context.surroundings().durationUs()
        > NEGLIGIBLE_MEANS * meanUs(context, rarest, recordsPerVisit);
  }

  /**
   * Whether a {@link Skippable}'s skipped records would surely have kept its connections open. It
   * writes {@code recordsPerVisit} to one partition before it picks another.
   */
  public static boolean isRuledOut(
      ClientContext context,
      Function<Topic, @Nullable TopicImage> cache,
      double recordsPerVisit,
      long ownLimitUs) {
    List<Topic> topics = context.topics();
    double rarestTopic = 1;
    for (int index = 0; index < topics.size(); index++) {
      rarestTopic =
          Math.min(rarestTopic, context.fleet().topicWeights().share(index, topics.size()));
    }
    return isUsedOften(context, rarestTopic, ownLimitUs)
        && isRuledOutForConnections(context, cache, recordsPerVisit, ownLimitUs);
  }

  /** The same for a library that never forgets a topic, however seldom it writes to it. */
  public static boolean isRuledOutForConnections(
      ClientContext context,
      Function<Topic, @Nullable TopicImage> cache,
      double recordsPerVisit,
      long ownLimitUs) {
    return isUsedOften(context, leastShare(context, cache) / recordsPerVisit, ownLimitUs)
        || isUsedOften(context, rarestLeader(context, cache) / recordsPerVisit, ownLimitUs);
  }

  /**
   * Whether that share of a client's records keeps something in use. A limit beyond the run needs
   * none.
   */
  private static boolean isUsedOften(ClientContext context, double share, long ownLimitUs) {
    long limitUs = Math.min(ownLimitUs, context.surroundings().brokerIdleLimitUs());
    return limitUs > context.surroundings().durationUs()
        || context.fleet().rate() * Micros.toSeconds(limitUs) * share >= USES_PER_LIMIT_MIN;
  }

  /**
   * No leader gets less than this share, which is much quicker to find than {@link #rarestLeader}.
   */
  private static double leastShare(
      ClientContext context, Function<Topic, @Nullable TopicImage> cache) {
    List<Topic> topics = context.topics();
    double least = context.fleet().keyWeights().isEmpty() ? 1 : 0;
    for (int index = 0; index < topics.size(); index++) {
      TopicImage image = cache.apply(topics.get(index));
      double share = context.fleet().topicWeights().share(index, topics.size());
      least = Math.min(least, image == null ? 0 : share / image.partitionCount());
    }
    return least;
  }

  private static double rarestLeader(
      ClientContext context, Function<Topic, @Nullable TopicImage> cache) {
    return sharesByLeader(context, cache).values().stream().min(Double::compare).orElse(0.0);
  }

  /** One in this many of a client's records goes to that broker, at the start. */
  private static double oneIn(ClientContext context, int leaders, int broker) {
    return context.fleet().isSpreadEvenly()
        ? leaders
        : 1
            / sharesByLeader(context, context.surroundings().initial().image()::topic)
                .getOrDefault(broker, 0.0);
  }

  /** The share of a client's records that each broker gets, by its id. */
  private static Map<Integer, Double> sharesByLeader(
      ClientContext context, Function<Topic, @Nullable TopicImage> images) {
    FleetSpec fleet = context.fleet();
    List<Topic> topics = context.topics();
    Map<Integer, Double> shares = new HashMap<>();
    for (int index = 0; index < topics.size(); index++) {
      TopicImage image = images.apply(topics.get(index));
      double share = fleet.topicWeights().share(index, topics.size());
      Weights weights = fleet.partitionWeights(topics.get(index).name());
      for (int partition = 0; image != null && partition < image.partitionCount(); partition++) {
        shares.merge(
            image.partition(partition).leader(),
            share * weights.share(partition, image.partitionCount()),
            Double::sum);
      }
    }
    return shares;
  }

  private static double meanUs(ClientContext context, double oneIn, double recordsPerVisit) {
    return (double) Micros.SECOND * oneIn * recordsPerVisit / context.fleet().rate();
  }
}
