package metasim.core.fastforward;

import java.util.ArrayList;
import java.util.List;
import metasim.core.client.Fleet;
import metasim.core.client.ProducerApplication;
import metasim.core.cluster.ClusterHealth;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metrics.FleetMeter;
import metasim.core.metrics.LatencySample;

/**
 * Lets one fleet's producers skip records. Each client is in one of four lists:
 *
 * <ul>
 *   <li>{@code exact}: every record is simulated.
 *   <li>{@code sampling}: the same, and its latencies go into the sample.
 *   <li>{@code skipping}: its records are counted at the fleet's rate, with latencies from the
 *       sample.
 *   <li>{@code skippingHealthyRoutes}: the same, until a record would take a troubled route.
 * </ul>
 */
final class FleetSkipper {
  /** Enough to show the slope of the tail. Fleets that are alike gather them together. */
  private static final int SAMPLE_RECORDS = 1_000;

  /** Reviewing a client costs about as much as a record, so it is done only once in this many. */
  private static final double RECORDS_PER_REVIEW = 2;

  /** A group that reads this share of the fleet's records. */
  record Reader(GroupWatch group, double share) {}

  private final FastForward fastForward;
  private final Clock clock;
  private final Fleet fleet;
  private final FleetMeter meter;
  private final LatencySample sample;
  private final List<Reader> readers;
  private final double rate;
  private final long reviewUs;
  private final Timer keepAlive;
  private final List<ProducerApplication> exact = new ArrayList<>();
  private final List<ProducerApplication> sampling = new ArrayList<>();
  private final List<ProducerApplication> skipping = new ArrayList<>();
  private final List<ProducerApplication> skippingHealthyRoutes = new ArrayList<>();
  private final Runnable onSkipEnded = this::endOneSkip;
  private int skippingClients;
  private boolean watching;
  private long nextReviewUs;
  private long countedUntilUs;
  private double uncountedRecords;

  FleetSkipper(
      FastForward fastForward,
      Clock clock,
      Fleet fleet,
      FleetMeter meter,
      LatencySample sample,
      List<Reader> readers) {
    this.fastForward = fastForward;
    this.clock = clock;
    this.fleet = fleet;
    this.meter = meter;
    this.sample = sample;
    this.readers = readers;
    meter.setSample(sample);
    rate = fleet.spec().rate();
    reviewUs = Math.min((long) (RECORDS_PER_REVIEW / rate * Micros.SECOND), Micros.NEVER);
    keepAlive = clock.timer(this::keepAlive);
  }

  boolean feeds(GroupWatch group) {
    return readers.stream().anyMatch(reader -> reader.group() == group);
  }

  /** Every client goes back to sending its records. */
  void resume() {
    if (!watching) {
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
    watching = false;
  }

  void countSkippedRecords() {
    estimateSkippedRecords();
    long records = (long) uncountedRecords;
    if (records > 0) {
      uncountedRecords -= records;
      meter.skipped(records);
      readers.forEach(reader -> reader.group().addSkipped(records * reader.share()));
      fastForward.addToLogs(fleet.spec(), records);
    }
  }

  void review(ClusterHealth health) {
    long nowUs = clock.nowUs();
    if (!watching) {
      watching = true;
      nextReviewUs = nowUs;
      fleet.clients().forEach(client -> exact.add((ProducerApplication) client));
    }
    if (skipping.size() == fleet.clients().size()) {
      return;
    }
    boolean due = nowUs >= nextReviewUs;
    if (due) {
      nextReviewUs = nowUs + reviewUs;
      skippingHealthyRoutes.removeIf(client -> !client.isSkipping() && exact.add(client));
      if (health == ClusterHealth.FULL) {
        exact.removeIf(
            client -> fastForward.admits(client) && sampling.add(client.startSampling()));
      }
    }
    boolean first = skippingClients == 0 && !sampling.isEmpty();
    if ((due || first) && maySkip(nowUs)) {
      skip(nowUs);
    }
  }

  private boolean maySkip(long nowUs) {
    return sample.has(SAMPLE_RECORDS, nowUs)
        && fastForward.isFarFromSaturation()
        && readers.stream()
            .allMatch(reader -> reader.group().admitsSkipping(fleet.spec().topics(), nowUs));
  }

  private void skip(long nowUs) {
    sample.close(nowUs);
    readers.forEach(reader -> reader.group().beginSkipping(nowUs));
    estimateSkippedRecords();
    skippingHealthyRoutes.removeIf(client -> !client.isSkipping() && exact.add(client));
    sampling.removeIf(client -> client.trySkip() && skipping.add(client));

    exact.removeIf(
        client ->
            client.trySkipHealthyRoutes(
                    fastForward.routes(), fastForward.brokerIdleLimitUs(), onSkipEnded)
                && skippingHealthyRoutes.add(client));
    skippingClients = skipping.size() + skippingHealthyRoutes.size();
    if (!keepAlive.isSet()) {
      keepAlive();
    }
  }

  private void estimateSkippedRecords() {
    uncountedRecords += skippingClients * rate * Micros.toSeconds(clock.nowUs() - countedUntilUs);
    countedUntilUs = clock.nowUs();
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
      keepAlive.setAfter(Math.max(Math.max(reviewUs, FastForward.CHECK_US), idleLimitUs / 4));
    }
  }
}
