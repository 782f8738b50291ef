package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.List;
import metasim.core.client.Fleet;
import metasim.core.client.ProducerApplication;
import metasim.core.client.RouteSkippable;
import metasim.core.cluster.ClusterHealth;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metrics.FleetMeter;

/**
 * Lets one fleet's producers skip records. Each client is in one of four lists:
 *
 * <ul>
 *   <li>{@code exact}: every record is simulated.
 *   <li>{@code sampling}: the same, and its latencies go into the fleet's sample.
 *   <li>{@code skipping}: its records are counted at the fleet's rate, with latencies from the
 *       sample.
 *   <li>{@code skippingHealthyRoutes}: the same, until a record would take a troubled route.
 * </ul>
 */
final class FleetSkipper {
  private static final long CHECK_US_MIN = 50 * Micros.MILLISECOND;

  /** Reviewing a client costs about as much as a record, so it is done only once in this many. */
  private static final double RECORDS_PER_REVIEW = 2;

  /** The same for checking the cluster, in records of the whole fleet. */
  private static final double RECORDS_PER_CHECK = 5_000;

  private final FastForward fastForward;
  private final Clock clock;
  private final Fleet fleet;
  private final FleetMeter meter;
  private final double rate;
  private final long reviewUs;
  private final long checkUs;
  private final Timer keepAlive;
  private final List<ProducerApplication> exact = new ArrayList<>();
  private final List<ProducerApplication> sampling = new ArrayList<>();
  private final List<ProducerApplication> skipping = new ArrayList<>();
  private final List<ProducerApplication> skippingHealthyRoutes = new ArrayList<>();
  private final Runnable onSkipEnded = this::endOneSkip;
  private int skippingClients;
  private ClusterHealth health = ClusterHealth.NONE;
  private boolean lastSampleWasGood;
  private boolean sampled;
  private long steadySinceUs;
  private long nextReviewUs;
  private long countedUntilUs;
  private double uncountedRecords;

  FleetSkipper(FastForward fastForward, Clock clock, Fleet fleet, FleetMeter meter) {
    this.fastForward = fastForward;
    this.clock = clock;
    this.fleet = fleet;
    this.meter = meter;
    rate = fleet.spec().rate();
    reviewUs = timeForUs(RECORDS_PER_REVIEW);
    checkUs = Math.min(reviewUs, timeForUs(RECORDS_PER_CHECK / Math.max(1, fleet.spec().count())));
    keepAlive = clock.timer(this::keepAlive);
    clock.after(checkUs, this::check);
  }

  void resume() {
    if (health == ClusterHealth.NONE) {
      return;
    }
    countSkippedRecords();
    for (List<ProducerApplication> clients : List.of(sampling, skipping, skippingHealthyRoutes)) {
      clients.forEach(ProducerApplication::resume);
      clients.clear();
    }
    exact.clear();
    skippingClients = 0;
    keepAlive.cancel();
    health = ClusterHealth.NONE;
    sampled = false;
  }

  void countSkippedRecords() {
    estimateSkippedRecords();
    long records = Math.max(0, (long) uncountedRecords);
    uncountedRecords -= records;
    meter.skipped(records);
    fastForward.addToLogs(fleet.spec(), records);
  }

  private long timeForUs(double recordsOfOneClient) {
    return Math.max(
        CHECK_US_MIN, Math.min((long) (recordsOfOneClient / rate * Micros.SECOND), Micros.NEVER));
  }

  private void estimateSkippedRecords() {
    uncountedRecords += skippingClients * rate * Micros.toSeconds(clock.nowUs() - countedUntilUs);
    countedUntilUs = clock.nowUs();
  }

  private void check() {
    clock.after(checkUs, this::check);
    ClusterHealth now = fastForward.health();
    if (now.compareTo(health) < 0) {
      resume();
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
      fleet.clients().forEach(client -> exact.add((ProducerApplication) client));
    }
    if (better == ClusterHealth.FULL) {
      meter.clearSample();
    }
    health = better;
    steadySinceUs = clock.nowUs();
    nextReviewUs = clock.nowUs();
  }

  private void checkSample() {
    long latencyUsMax = meter.sampledLatencyUsMax();
    // Quick records end first, so a sample taken over a short time would have too many of them.
    sampled =
        latencyUsMax <= Math.min(fastForward.latencyUsMax(), (clock.nowUs() - steadySinceUs) / 2);
    if (latencyUsMax != Micros.NEVER) {
      lastSampleWasGood = sampled;
    }
    if (sampled) {
      nextReviewUs = clock.nowUs();
    }
  }

  private void review() {
    skippingHealthyRoutes.removeIf(client -> !client.isSkipping() && exact.add(client));
    if (health == ClusterHealth.FULL) {
      exact.removeIf(client -> fastForward.admits(client) && sampling.add(client.startSampling()));
    }
    if (!lastSampleWasGood || !fastForward.isFarFromSaturation(steadySinceUs)) {
      return;
    }
    estimateSkippedRecords();
    if (sampled) {
      sampling.removeIf(client -> client.trySkip() && skipping.add(client));
    }
    RouteSkippable.Judge judge = fastForward.judge();
    exact.removeIf(
        client ->
            client.trySkipHealthyRoutes(judge, fastForward.brokerIdleLimitUs(), onSkipEnded)
                && skippingHealthyRoutes.add(client));
    skippingClients = skipping.size() + skippingHealthyRoutes.size();
    if (!keepAlive.isSet()) {
      keepAlive();
    }
  }

  private void endOneSkip() {
    estimateSkippedRecords();
    skippingClients--;
    // The estimate includes the record that ended the skip. That record is simulated in full, so
    // it would otherwise be counted twice.
    uncountedRecords--;
  }

  private void keepAlive() {
    if (skippingClients == 0) {
      return;
    }
    ProducerApplication any = (skipping.isEmpty() ? skippingHealthyRoutes : skipping).get(0);
    long idleLimitUs = Math.min(fastForward.brokerIdleLimitUs(), any.idleLimitUs());
    if (idleLimitUs < fastForward.endUs()) {
      skipping.forEach(ProducerApplication::keepAlive);
      skippingHealthyRoutes.forEach(ProducerApplication::keepAlive);
      keepAlive.setAfter(Math.max(reviewUs, idleLimitUs / 4));
    }
  }
}
