package metasim.core;

import java.util.ArrayList;
import java.util.List;
import metasim.core.client.Dozer;
import metasim.core.client.ProducerApplication;
import metasim.core.cluster.ClusterHealth;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metrics.FleetMeter;

/**
 * Lets one fleet's producers sleep through a calm stretch. A client is first <em>watched</em>: its
 * records run as usual and give a sample of latencies. Once the sample is large enough, watched
 * clients <em>sleep</em>: their records are counted at the fleet's rate, with latencies from the
 * sample. Those with a troubled route <em>doze</em>: they sleep until a record takes it. That is
 * also done while the cluster is only partly steady, with the sample from before.
 */
final class FleetSkipper {
  private static final long CHECK_US_MIN = 50 * Micros.MILLISECOND;

  /** Reviewing a client costs about as much as a record, so it is done only once in this many. */
  private static final double RECORDS_PER_REVIEW = 2;

  /** The same for checking the cluster, in records of the whole fleet. */
  private static final double RECORDS_PER_CHECK = 5_000;

  private final FastForward calm;
  private final Clock clock;
  private final Fleet fleet;
  private final FleetMeter meter;
  private final double rate;
  private final long reviewUs;
  private final long checkUs;
  private final Timer keepAlive;
  private final List<ProducerApplication> awake = new ArrayList<>();
  private final List<ProducerApplication> watched = new ArrayList<>();
  private final List<ProducerApplication> asleep = new ArrayList<>();
  private final List<ProducerApplication> dozing = new ArrayList<>();
  private final Runnable onDozerWoken = this::dozerWoke;
  private int skippingClients;
  private ClusterHealth health = ClusterHealth.NONE;
  private boolean lastSampleWasGood;
  private boolean sampled;
  private long steadySinceUs;
  private long nextReviewUs;
  private long countedUntilUs;
  private double uncountedRecords;

  FleetSkipper(FastForward calm, Clock clock, Fleet fleet, FleetMeter meter) {
    this.calm = calm;
    this.clock = clock;
    this.fleet = fleet;
    this.meter = meter;
    rate = fleet.spec().rate();
    reviewUs = timeForUs(RECORDS_PER_REVIEW);
    checkUs = Math.min(reviewUs, timeForUs(RECORDS_PER_CHECK / Math.max(1, fleet.spec().count())));
    keepAlive = clock.timer(this::keepAlive);
    clock.after(checkUs, this::check);
  }

  void wake() {
    if (health == ClusterHealth.NONE) {
      return;
    }
    countSkippedRecords();
    for (List<ProducerApplication> clients : List.of(watched, asleep, dozing)) {
      clients.forEach(ProducerApplication::wake);
      clients.clear();
    }
    awake.clear();
    skippingClients = 0;
    keepAlive.cancel();
    health = ClusterHealth.NONE;
    sampled = false;
  }

  void countSkippedRecords() {
    accrue();
    long records = Math.max(0, (long) uncountedRecords);
    uncountedRecords -= records;
    meter.skipped(records);
    calm.addToLogs(fleet.spec(), records);
  }

  private long timeForUs(double recordsOfOneClient) {
    return Math.max(
        CHECK_US_MIN, Math.min((long) (recordsOfOneClient / rate * Micros.SECOND), Micros.NEVER));
  }

  private void accrue() {
    uncountedRecords += skippingClients * rate * Micros.toSeconds(clock.nowUs() - countedUntilUs);
    countedUntilUs = clock.nowUs();
  }

  private void check() {
    clock.after(checkUs, this::check);
    ClusterHealth now = calm.health();
    if (now.compareTo(health) < 0) {
      wake();
    }
    if (now != health) {
      begin(now);
    }
    if (health == ClusterHealth.FULL && !sampled) {
      checkSample();
    }
    if (health != ClusterHealth.NONE && clock.nowUs() >= nextReviewUs) {
      nextReviewUs = clock.nowUs() + reviewUs;
      review();
    }
  }

  private void begin(ClusterHealth better) {
    if (health == ClusterHealth.NONE) {
      fleet.clients().forEach(client -> awake.add((ProducerApplication) client));
    }
    if (better == ClusterHealth.FULL) {
      meter.clearCalmSample();
    }
    health = better;
    steadySinceUs = clock.nowUs();
    nextReviewUs = clock.nowUs();
  }

  private void checkSample() {
    long latencyUsMax = meter.calmLatencyUsMax();
    // Had the watch been short, quick records would be over-represented.
    sampled = latencyUsMax <= Math.min(calm.latencyUsMax(), (clock.nowUs() - steadySinceUs) / 2);
    if (latencyUsMax != Micros.NEVER) {
      lastSampleWasGood = sampled;
    }
    if (sampled) {
      nextReviewUs = clock.nowUs();
    }
  }

  private void review() {
    dozing.removeIf(client -> !client.isAsleep() && awake.add(client));
    if (health == ClusterHealth.FULL) {
      awake.removeIf(client -> calm.admits(client) && watched.add(client.watch()));
    }
    if (!lastSampleWasGood || !calm.isFarFromSaturation(steadySinceUs)) {
      return;
    }
    accrue();
    if (sampled) {
      watched.removeIf(client -> client.trySleep() && asleep.add(client));
    }
    Dozer.Judge judge = calm.judge();
    awake.removeIf(
        client ->
            client.tryDoze(judge, calm.brokerIdleLimitUs(), onDozerWoken) && dozing.add(client));
    skippingClients = asleep.size() + dozing.size();
    if (!keepAlive.isSet()) {
      keepAlive();
    }
  }

  private void dozerWoke() {
    accrue();
    skippingClients--;
    // The rate has counted the record that woke it, and that one is simulated.
    uncountedRecords--;
  }

  private void keepAlive() {
    if (skippingClients == 0) {
      return;
    }
    ProducerApplication any = (asleep.isEmpty() ? dozing : asleep).get(0);
    long idleLimitUs = Math.min(calm.brokerIdleLimitUs(), any.idleLimitUs());
    if (idleLimitUs < calm.endUs()) {
      asleep.forEach(ProducerApplication::keepAlive);
      dozing.forEach(ProducerApplication::keepAlive);
      keepAlive.setAfter(Math.max(reviewUs, idleLimitUs / 4));
    }
  }
}
