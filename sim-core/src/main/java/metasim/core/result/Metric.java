package metasim.core.result;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A figure that every run reports, in total, for each fleet and for each service. */
public enum Metric {
  BASELINE_QPS(Unit.PER_SECOND, "Mean MetadataRequests/s before the measurement starts"),
  PEAK_QPS(Unit.PER_SECOND, "The most MetadataRequests sent in any sliding second"),
  PEAK_SERVED_QPS(Unit.PER_SECOND, "The most MetadataRequests answered in any sliding second"),
  METADATA_REQUESTS(Unit.COUNT, "MetadataRequests sent"),
  CONNECTION_ATTEMPTS(Unit.COUNT, "Connections that clients tried to open"),
  STALE_RESPONSES(
      Unit.COUNT, "Metadata answers without an error that named a dead or replaced leader"),
  STORM_S(Unit.SECONDS, "Time until provoked MetadataRequests die down"),
  RECOVERY_S(Unit.SECONDS, "Time until the last stall ends"),
  STALLED_CLIENT_S(Unit.SECONDS, "Time stalled on any partition, summed over clients"),
  DELAYED_RECORDS(Unit.COUNT, "Records that waited longer than the stall threshold"),
  MAX_LATENCY_MS(Unit.MILLISECONDS, "The longest time from a record being due to its delivery"),
  P99_LATENCY_MS(Unit.MILLISECONDS, "The 99th percentile of that time"),
  P999_LATENCY_MS(Unit.MILLISECONDS, "The 99.9th percentile of that time"),
  ROUTING_ERRORS(Unit.COUNT, "Times a client began to be refused for asking the wrong broker"),
  FAILED_RECORDS(Unit.COUNT, "Records whose failure reached the application"),
  UNRECOVERED_CLIENTS(Unit.COUNT, "Clients still stalled at the end"),
  RECORDS(Unit.COUNT, "Records acknowledged to producers or delivered to consumers"),
  REBALANCES(Unit.COUNT, "Consumer group rebalances completed"),
  LONGEST_STALL_S(Unit.SECONDS, "The longest single stall of any client"),
  LOST_RECORDS(
      Unit.COUNT,
      "Records that were acknowledged (with acks=0: sent), and are not in the log at the end"),
  DUPLICATE_RECORDS(
      Unit.COUNT, "Records that are in the log, or were delivered to a group, more than once"),
  MAX_LAG_RECORDS(
      Unit.COUNT, "The most records that were readable by one group and not yet processed"),
  UNREAD_PARTITION_S(
      Unit.SECONDS, "Time for which no member of a group read a partition, summed over partitions"),
  LONGEST_UNREAD_S(Unit.SECONDS, "The longest that any partition went unread by a group");

  /** What a metric's value counts. */
  public enum Unit {
    COUNT,
    PER_SECOND,
    SECONDS,
    MILLISECONDS
  }

  private final String key = name().toLowerCase(Locale.ROOT);
  private final Unit unit;
  private final String meaning;

  Metric(Unit unit, String meaning) {
    this.unit = unit;
    this.meaning = meaning;
  }

  public static Optional<Metric> ofKey(String key) {
    return Arrays.stream(values()).filter(metric -> metric.key().equals(key)).findFirst();
  }

  /** The name in {@code result.json} and in {@code expect} lines. */
  public String key() {
    return key;
  }

  public Unit unit() {
    return unit;
  }

  public String meaning() {
    return meaning;
  }

  /**
   * Whether the figures of several runs add up. Of any other metric, the highest stands for all.
   */
  public boolean isAdditive() {
    return this == STALLED_CLIENT_S
        || this == UNREAD_PARTITION_S
        || (unit == Unit.COUNT && this != MAX_LAG_RECORDS);
  }

  /** Whether it is 0 for every fleet that is not a consumer group. */
  public boolean isOfGroups() {
    return this == REBALANCES
        || this == MAX_LAG_RECORDS
        || this == UNREAD_PARTITION_S
        || this == LONGEST_UNREAD_S;
  }

  /** False only for throughput. */
  public boolean isLowerBetter() {
    return this != RECORDS;
  }

  /** Whether the value is only a lower bound when clients are still stalled at the end. */
  public boolean isCensorable() {
    return this == RECOVERY_S
        || this == LONGEST_STALL_S
        || this == STALLED_CLIENT_S
        || unit == Unit.MILLISECONDS;
  }
}
