package metasim.core.fastforward;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicImage;
import metasim.core.model.BrokerModel;
import metasim.core.model.Model;
import metasim.core.model.NetworkModel;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Weights;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;

/** Estimates how busy the records of all fleets would keep each broker, were none skipped. */
final class BrokerLoad {
  /**
   * Above this share of its threads' time, or of its bandwidth, a broker's queues begin to matter.
   */
  private static final double BUSY_SHARE = 0.8;

  private final Scenario scenario;
  private final Routes routes;

  /** What one broker has to do each second. */
  private static final class Work {
    double requests;
    double batches;
    double bytesOut;
  }

  BrokerLoad(Scenario scenario, Routes routes) {
    this.scenario = scenario;
    this.routes = routes;
  }

  /** Also gives each route its rate. */
  Set<Integer> findBusyBrokers(List<FleetSkipper> fleets) {
    routes.all().forEach(TopicRoutes::forgetRates);
    Map<Integer, Work> works = new HashMap<>();
    fleets.forEach(fleet -> add(fleet, works));
    works.values().removeIf(work -> busiestShare(work) < BUSY_SHARE);
    return works.keySet();
  }

  private void add(FleetSkipper fleet, Map<Integer, Work> works) {
    FleetSpec spec = fleet.spec();
    double requestsPerRecord = 1 / fleet.estimateRecordsPerRequest();
    for (int index = 0; index < spec.topics().size(); index++) {
      TopicRoutes topic = routes.of(spec.topics().get(index));
      TopicImage image = routes.image().topic(topic.topic);
      Weights weights = spec.partitionWeights(topic.topic.name());
      double fetchesPerRecord = topic.readers.stream().mapToDouble(this::fetchesPerRecord).sum();
      for (int partition = 0; image != null && partition < image.partitionCount(); partition++) {
        double rate =
            fleet.recordsPerS()
                * spec.share(index)
                * weights.share(partition, image.partitionCount());
        topic.route(partition).recordsPerS += rate;
        Work work = works.computeIfAbsent(image.partition(partition).leader(), id -> new Work());
        work.requests +=
            rate
                * (requestsPerRecord
                    + Math.min(
                        fetchesPerRecord,
                        topic.readers.size() * (spec.keyed() ? 1 : requestsPerRecord)));
        work.batches += rate * (spec.keyed() ? 1 : requestsPerRecord);
        work.bytesOut += rate * spec.recordBytes() * topic.readers.size();
      }
    }
  }

  /**
   * A member has one Fetch at a time at each broker, so records that come meanwhile share the next.
   */
  private double fetchesPerRecord(GroupWatch group) {
    double roundTripS =
        2 * scenario.model().get(NetworkModel.DELAY).quantileUs(0.5) / Micros.SECOND;
    int connections = Math.max(1, group.spec().count()) * scenario.cluster().brokers().size();
    return 1 / (1 + group.recordsPerS() / connections * roundTripS);
  }

  private double busiestShare(Work work) {
    Model model = scenario.model();
    Config config = scenario.cluster().config();
    double networkS = work.requests * seconds(model.get(BrokerModel.NETWORK_TIME));
    double handlerS =
        work.requests * model.get(BrokerModel.REQUEST_TIME).quantileUs(0.5) / Micros.SECOND
            + work.batches * seconds(model.get(BrokerModel.APPEND_TIME));
    double megabits = model.get(NetworkModel.MEGABITS);
    return Math.max(
        Math.max(
            networkS / config.intValue(BrokerSettings.NUM_NETWORK_THREADS),
            handlerS / config.intValue(BrokerSettings.NUM_IO_THREADS)),
        megabits == 0 ? 0 : work.bytesOut * Byte.SIZE / (megabits * 1e6));
  }

  private static double seconds(Duration time) {
    return time.getSeconds() + time.getNano() / 1e9;
  }
}
