package metasim.core.client;

import java.util.List;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.Topic;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Weights;

/**
 * The records that one application wants to send, one after another. They depend on the seed and
 * the client's name alone, never on how the client fares.
 *
 * <p>Time is cut into windows with a random stream each, so that {@link #skipTo} need not draw all
 * that it skips. A Poisson process has no memory, so the cuts leave no mark.
 */
public final class Workload {
  private static final double RECORDS_PER_WINDOW = 32;

  private final RandomStream seeds;
  private final List<Topic> topics;
  private final Weights topicWeights;
  private final List<Weights> keyWeights;
  private final boolean keyed;
  private final boolean steady;
  private final double gapUs;
  private final double phase;
  private final RandomStream random = new RandomStream(0);
  private long window;
  private double position;
  private Topic topic;
  private int key;
  private long broughtForwardToUs = Micros.NEVER;

  public Workload(FleetSpec fleet, List<Topic> topics, RandomStream seeds) {
    this.seeds = seeds;
    this.topics = topics;
    topicWeights = fleet.topicWeights();
    keyWeights =
        fleet.keyWeights().isEmpty()
            ? List.of()
            : topics.stream().map(each -> fleet.partitionWeights(each.name())).toList();
    keyed = fleet.keyed();
    steady = fleet.arrivals() == FleetSpec.Arrivals.STEADY;
    gapUs = fleet.rate() > 0 ? Micros.SECOND / fleet.rate() : Double.POSITIVE_INFINITY;
    phase = 1 - seeds.nextDouble();

    topic = topics.get(0);
    skipTo(0);
  }

  /** When the current record is due; {@link Micros#NEVER} at a rate of 0. */
  public long dueUs() {
    double dueUs = (window * RECORDS_PER_WINDOW + position) * gapUs;
    return dueUs < Micros.NEVER ? Math.min((long) dueUs, broughtForwardToUs) : Micros.NEVER;
  }

  public Topic topic() {
    return topic;
  }

  /**
   * A hash of the record's key, uniform unless its topic has weights, or {@link Producer#NO_KEY}.
   */
  public int key() {
    return key;
  }

  /** Moves on to the next record. */
  public void advance() {
    broughtForwardToUs = Micros.NEVER;
    position += steady ? 1 : random.nextExponential();
    while (position > RECORDS_PER_WINDOW) {
      open(window + 1);
    }
    long bits = random.nextLong();
    int index =
        topicWeights.isEven()
            ? (int) (((bits >>> 32) * topics.size()) >>> 32)
            : topicWeights.pick((double) (bits >>> 32) * 0x1.0p-32);
    topic = topics.get(index);
    key = keyed ? (int) (bits & Integer.MAX_VALUE) : Producer.NO_KEY;
    if (!keyWeights.isEmpty()) {
      key = keyWeights.get(index).skew(key);
    }
  }

  /** No record is due until {@link #skipTo} is called. */
  public void suspend() {
    position = Double.POSITIVE_INFINITY;
  }

  /** Moves to the first record that is due at that time or later. */
  public void skipTo(long timeUs) {
    window = (long) (timeUs / gapUs / RECORDS_PER_WINDOW) - 1;
    position = RECORDS_PER_WINDOW + 1;
    do {
      advance();
    } while (dueUs() < timeUs);
  }

  /**
   * Makes the next record due at that very time: an application opens a producer in order to send.
   */
  public void startAt(long timeUs) {
    skipTo(timeUs);
    bringForward(timeUs);
  }

  /** The current record is due by then. */
  public void bringForward(long timeUs) {
    broughtForwardToUs = timeUs;
  }

  private void open(long nextWindow) {
    window = nextWindow;
    random.becomeChild(seeds, window);
    position = steady ? phase : random.nextExponential();
  }
}
