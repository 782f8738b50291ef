package metasim.core.model;

import java.time.Duration;
import metasim.core.kernel.Delay;

/** What deciding, storing and applying metadata costs. */
public final class ControlModel {
  static final Parameter.Group ALL = new Parameter.Group();

  public static final Parameter<Delay> FSYNC_TIME =
      ALL.delay(
          "controller.fsync-time",
          Delay.logNormalMs(2, 20),
          "Time to make a write to the metadata log or the election state durable. Assumed.");
  public static final Parameter<Delay> ACTIVATION_TIME =
      ALL.delay(
          "controller.activation-time",
          Delay.logNormalMs(150, 400),
          "From the first commit of a new KRaft leader until it acts as controller. From recordings of a real cluster, whose elections took about this much longer than their timers.");
  public static final Parameter<Duration> RECORD_TIME =
      ALL.time(
          "controller.record-time",
          Duration.ofNanos(10_000),
          "The KRaft controller's time to write one record, such as a partition's change. Assumed.");
  public static final Parameter<Delay> LOAD_TIME =
      ALL.delay(
          "metadata.load-time",
          Delay.logNormalMs(20, 80),
          "From a change reaching a broker until its cache shows it, before what depends on its size. From recordings of real clusters.");
  public static final Parameter<Duration> LOAD_TIME_PER_RECORD =
      ALL.time(
          "metadata.load-time-per-record",
          Duration.ofNanos(2_000),
          "What each changed partition adds to that. Assumed.");
  public static final Parameter<Delay> STOP_TIME =
      ALL.delay(
          "broker.stop-time",
          Delay.logNormalMs(50, 120),
          "From the controller letting a broker go until it closes its sockets. From recordings of a real cluster.");
  public static final Parameter<Duration> ZOOKEEPER_READ_TIME =
      ALL.time(
          "zookeeper.read-time",
          Duration.ofMillis(1),
          "Time to read one partition's state, with zookeeper.max.in.flight.requests at once. From apache/kafka PR 5101: 7 to 15 s for 100,000 partitions.");
  public static final Parameter<Duration> ZOOKEEPER_WRITE_TIME =
      ALL.time(
          "zookeeper.write-time",
          Duration.ofMillis(3),
          "The same for a write. From Kafka 1.1's published controlled shutdown: 3 s for about 10,000 replicas.");
  public static final Parameter<Delay> ZOOKEEPER_FAILOVER_STEP_TIME =
      ALL.delay(
          "zookeeper.failover-step-time",
          Delay.logNormalMs(140, 300),
          "The fixed cost of each of a new controller's three steps: reload, shrink ISRs, elect leaders. From recordings of a real cluster.");
  public static final Parameter<Boolean> PUSH_METADATA =
      ALL.flag(
          "what-if.push-metadata",
          "In no Kafka release: committed changes are pushed to every broker's cache within 100 ms, which by assumption ends any delay-apply.");

  private ControlModel() {}
}
