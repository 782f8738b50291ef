package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import metasim.core.client.Fleet;
import metasim.core.client.ProducerApplication;
import metasim.core.client.Skippable;
import metasim.core.cluster.node.World;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.Topic;
import metasim.core.metrics.FleetMeter;
import metasim.core.metrics.LatencySample;
import metasim.core.model.ClientModel;
import metasim.core.protocol.TransactionalId;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.BrokerSettings;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link ClientSkipper}s of one fleet share, and the count of the records that they skip.
 */
final class FleetSkipper {
  /** What has become of a record. */
  enum Skip {
    /** It has to be simulated. */
    NONE,
    /** It is taken to be written and read. */
    READ,
    /** It is taken to be written, and joins its partition's backlog. */
    LOGGED
  }

  final Routes routes;
  final LatencySample sample;
  final BulkAppends bulks;

  private final Clock clock;
  private final Calm calm;
  private final Fleet fleet;
  private final FleetSpec spec;
  private final FleetMeter meter;
  private final boolean followsVersions;
  private final boolean awaitsIsr;
  private final long brokerIdleLimitUs;
  private final List<TopicRoutes> topics;
  private final List<GroupWatch> readers;
  private final List<ClientSkipper> clients = new ArrayList<>();
  private final Timer keepAlive;
  private final List<TransactionalId> transactionalIds;
  private final NavigableSet<Long> faultTimesUs;
  private boolean mayRest;

  /** Whether clients that read its records are due to start or stop, which no event announces. */
  private boolean readersChange;

  /** Some client may have skipped records early that are due up to this time. */
  private long skippedUntilUs = Micros.LONG_AGO;

  private int sleepers;
  private int samplers;
  private long restingSinceUs;
  private long sleptUntilUs;

  /** Those that sleepers have skipped, and that are yet to be shared out among the topics. */
  private double sleptRecords;

  private double uncountedRecords;

  FleetSkipper(
      World world, Calm calm, Routes routes, Fleet fleet, FleetMeter meter, LatencySample sample) {
    this.calm = calm;
    this.routes = routes;
    this.fleet = fleet;
    this.meter = meter;
    this.sample = sample;
    clock = world.clock();
    spec = fleet.spec();
    followsVersions = world.model().get(ClientModel.METADATA_VERSION);
    awaitsIsr = spec.awaitsIsr();
    long idleUs =
        world.scenario().cluster().config().micros(BrokerSettings.CONNECTIONS_MAX_IDLE_MS);
    brokerIdleLimitUs = idleUs < 0 ? Micros.NEVER : idleUs;
    topics = spec.topics().stream().map(routes::of).toList();
    readers = topics.stream().flatMap(topic -> topic.readers.stream()).distinct().toList();
    for (int index = 0; index < topics.size(); index++) {
      double recordsPerS = spec.share(index) * spec.count() * spec.rate();
      topics.get(index).readers.forEach(group -> group.addFeed(this, recordsPerS));
    }
    keepAlive = clock.timer(this::keepAlive);
    meter.setSample(sample);
    bulks = new BulkAppends(clock, calm, routes, fleet, meter);
    transactionalIds = world.initial().transactionalIds().getOrDefault(spec.name(), List.of());
    faultTimesUs = TransactionWatch.faultTimesUs(world.scenario(), spec);
    if (!transactionalIds.isEmpty()) {
      long leadUs = TransactionWatch.leadUs(transactionalIds.get(0).commitEveryUs());
      faultTimesUs.forEach(timeUs -> clock.at(Math.max(0, timeUs - leadUs), this::wake));
    }
  }

  /** Null unless the client is transactional. */
  @Nullable TransactionWatch watchTransactions(int index) {
    return transactionalIds.isEmpty()
        ? null
        : new TransactionWatch(calm, routes, transactionalIds.get(index), faultTimesUs);
  }

  FleetSpec spec() {
    return spec;
  }

  long nowUs() {
    return clock.nowUs();
  }

  double recordsPerS() {
    return fleet.runningClients() * spec.rate();
  }

  double estimateRecordsPerRequest() {
    double records = anyProducer().map(Skippable::recordsPerRequest).orElse(1.0);
    bulks.setRecordsPerBatch(spec.keyed() ? 1 : records);
    return records;
  }

  /** Whether nothing is changing for the fleet, or about to. */
  boolean isCalm() {
    return mayRest;
  }

  /** For how long it has been calm. */
  long calmUs() {
    return clock.nowUs() - restingSinceUs;
  }

  boolean maySleep() {
    return mayRest && sample.isUsable();
  }

  /**
   * Not where a fault would find the record still on its way, nor where its answer would bring
   * news. Nor where a leader that is about to be replaced could still acknowledge it, and lose it.
   */
  boolean maySkip(long nowUs, long simulatedUs) {
    long untilFaultUs = calm.untilFaultUs(nowUs);
    return sample.isUsable()
        && (untilFaultUs > FastForward.LEAD_US || untilFaultUs > leadUs())
        && (awaitsIsr || !calm.awaitsCommit(nowUs))
        && (!followsVersions || simulatedUs >= calm.settledUs());
  }

  /**
   * A connection that counts as used this much too early still goes idle at about the right time.
   */
  long earlyUseUsMax() {
    return idleLimitUs() / Calm.RESOLUTION;
  }

  /** A record that is due before this time may be taken now. */
  long aheadUntilUs() {
    long nowUs = clock.nowUs();
    return Math.min(nowUs + toleranceUs(), calm.horizonUs(nowUs));
  }

  /** Tries to skip a record that is due at that time, for the broker that its client would ask. */
  Skip trySkip(Route route, int leader, long dueUs) {
    if (!routes.dataPlane().hasSoundLink(fleet.host(), leader)) {
      return Skip.NONE;
    }
    if (!routes.trySkipUnjudged(route, leader)) {
      if (bulks.tryAdd(route, leader, dueUs)) {
        return onLogged();
      }
      if (!routes.trySkip(route, leader, toleranceUs())) {
        // A transaction's records need their markers, so they are never appended in bulk.
        boolean begun = transactionalIds.isEmpty() && bulks.tryBegin(route, leader, dueUs);
        return begun ? onLogged() : Skip.NONE;
      }
    }
    count(route.topic, route.partition.partition(), 1);
    skippedUntilUs = Math.max(skippedUntilUs, dueUs);
    return Skip.READ;
  }

  /** A record that has been counted as skipped is about to be judged, and counted, by itself. */
  void uncount(Topic topic, int partition) {
    count(routes.of(topic), Math.max(0, partition), -1);
  }

  void onSampling(boolean on) {
    samplers += on ? 1 : -1;
    sample.addSampler(on ? spec.rate() : -spec.rate());
  }

  void onAsleep() {
    addUpSleep();
    if (sleepers++ == 0 && !keepAlive.isSet()) {
      keepAlive.setAfter(keepAliveUs());
    }
  }

  /** A sleeper's look-ahead has ended. */
  void onWoken() {
    addUpSleep();
    sleepers--;
  }

  void review() {
    for (int index = clients.size();
        spec.recordsPerProducer() == 0 && index < fleet.clients().size();
        index++) {
      if (fleet.clients().get(index) instanceof ProducerApplication application) {
        clients.add(new ClientSkipper(this, application));
        application.setShortcut(clients.get(index));
      }
    }
    readersChange = readers.stream().anyMatch(GroupWatch::isChanging);
    if (!calm.isSettled()
        || calm.untilFaultUs(clock.nowUs()) <= FastForward.LEAD_US
        || fleet.isChanging()
        || !routes.dataPlane().hasSoundLinks(fleet.host())
        || (sample.isDoubtful() && sleepers > 0)) {
      wake();
    } else if (!mayRest) {
      mayRest = true;
      restingSinceUs = clock.nowUs();
    }
  }

  /** Every client goes back to judging each of its records. */
  void wake() {
    mayRest = false;
    if (sleepers > 0) {
      countSkippedRecords();
    }
    if (sleepers > 0 || samplers > 0 || skippedUntilUs > clock.nowUs()) {
      skippedUntilUs = Micros.LONG_AGO;
      clients.forEach(ClientSkipper::wake);
      sleepers = 0;
    }
  }

  void countSkippedRecords() {
    addUpSleep();
    if (sleptRecords > 0) {
      for (int index = 0; index < topics.size(); index++) {
        TopicRoutes topic = topics.get(index);
        double records = sleptRecords * spec.share(index);
        topic.skippedWrites.add(
            records * spec.recordBytes(), spec.partitionWeights(topic.topic.name()));
        topic.countRead(records);
      }
      uncountedRecords += sleptRecords;
      sleptRecords = 0;
    }
    long records = Math.max(0, (long) uncountedRecords);
    uncountedRecords -= records;
    meter.skipped(records);
  }

  private long toleranceUs() {
    return mayRest && !readersChange ? Calm.toleranceUs(calmUs()) : 0;
  }

  private Skip onLogged() {
    uncountedRecords++;
    return Skip.LOGGED;
  }

  private void count(TopicRoutes topic, int partition, int records) {
    uncountedRecords += records;
    topic.skippedWrites.add((double) records * spec.recordBytes(), partition);
    topic.countRead(records);
  }

  private void addUpSleep() {
    sleptRecords += sleepers * spec.rate() * Micros.toSeconds(clock.nowUs() - sleptUntilUs);
    sleptUntilUs = clock.nowUs();
  }

  private long leadUs() {
    long leadUs = sample.leadUs();
    for (int i = 0; i < readers.size(); i++) {
      leadUs = Math.max(leadUs, readers.get(i).leadUs());
    }
    return leadUs;
  }

  private void keepAlive() {
    if (sleepers > 0) {
      clients.forEach(ClientSkipper::keepAlive);
      keepAlive.setAfter(keepAliveUs());
    }
  }

  private long keepAliveUs() {
    return Math.max(FastForward.CHECK_US, idleLimitUs() / 4);
  }

  private long idleLimitUs() {
    return Math.min(
        brokerIdleLimitUs, anyProducer().map(Skippable::idleLimitUs).orElse(Micros.NEVER));
  }

  private Optional<Skippable> anyProducer() {
    return fleet.clients().isEmpty()
            || !(fleet.clients().get(0) instanceof ProducerApplication application)
        ? Optional.empty()
        : application.skippable();
  }
}
