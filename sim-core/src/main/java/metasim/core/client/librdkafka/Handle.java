package metasim.core.client.librdkafka;

import metasim.core.client.ClientContext;
import metasim.core.event.ClientProbe;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;

/**
 * One client instance ({@code rd_kafka_t}): its brokers, its metadata and its scan.
 *
 * <p>The real scan runs every second. This one keeps that phase, but runs only when some part has
 * said that there will be something to find. The scans of the broker threads are folded into it.
 */
final class Handle {
  private static final long SCAN_INTERVAL_US = Micros.SECOND;

  /** The producer or consumer on top. */
  interface Owner {
    /** A leader, a broker or the state of a topic has changed. */
    void onMetadataChanged();

    /** Looks for what has expired, and calls {@link #scanBy} for what will expire next. */
    void onScan();

    /** The periodic refresh has been answered. */
    default void onRegularRefresh() {}

    /** Any refresh has been answered, with or without news. */
    default void onMetadataAnswer() {}

    /** A connection has come up or has ended. */
    default void onLinkChanged() {}
  }

  final ClientContext context;
  final HandleConfig config;
  final Owner owner;
  final Brokers brokers;
  final Metadata metadata;
  final Refresher refresher;
  private final Timer scan;
  private long scanPhaseUs;
  private boolean closed;

  Handle(ClientContext context, HandleConfig config, Owner owner) {
    this.context = context;
    this.config = config;
    this.owner = owner;
    scan = context.clock().timer(this::scan);
    brokers = new Brokers(this);
    metadata = new Metadata(this);
    refresher = new Refresher(this);
  }

  void startWarm(ClusterImage image) {
    scanPhaseUs = (long) (context.jitter().nextDouble() * SCAN_INTERVAL_US);
    brokers.startWarm(image.brokers());
    metadata.startWarm(image);
    scanSoon();
  }

  void start() {
    scanPhaseUs = nowUs() % SCAN_INTERVAL_US;
    brokers.start();
    metadata.start();
    scanSoon();
  }

  void close() {
    closed = true;
    scan.cancel();
    metadata.close();
    refresher.close();
    brokers.close();
  }

  boolean isClosed() {
    return closed;
  }

  long nowUs() {
    return context.nowUs();
  }

  ClientProbe probe() {
    return context.probe();
  }

  void scanSoon() {
    scanBy(nowUs());
  }

  /** Makes sure of the first scan at that time or later, unless an earlier one is due. */
  void scanBy(long timeUs) {
    if (timeUs < scan.dueUs() && !closed) {
      scan.setNoLaterThan(scanFrom(Math.max(timeUs, nowUs() + 1)));
    }
  }

  /** The time of the first scan at that time or later. */
  long scanFrom(long timeUs) {
    return timeUs + Math.floorMod(scanPhaseUs - timeUs, SCAN_INTERVAL_US);
  }

  private void scan() {
    metadata.scan();
    brokers.scan();
    owner.onScan();
  }
}
