package metasim.core.client.java.producer;

import metasim.core.client.java.JavaSettings;
import metasim.core.client.java.JavaTrait;
import metasim.core.client.java.NetworkConfig;
import metasim.core.model.Model;
import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Config;

/** The settings and traits that a Java producer's batches follow, read once for a fleet. */
record ProducerConfig(
    NetworkConfig network,
    int acks,
    int retries,
    boolean idempotent,
    long lingerUs,
    int batchBytes,
    long bufferBytes,
    int requestBytesMax,
    long blockUsMax,
    long deliveryTimeoutUs,
    long topicIdleUsMax,
    int recordBytes,
    boolean sticksByBytes,
    boolean ignoresKeys,
    boolean adaptivePartitioning,
    long availabilityTimeoutUs,
    boolean retriesAtOnceOnNewLeader) {
  static ProducerConfig of(FleetSpec fleet, Model model) {
    Config config = fleet.config();
    boolean byBytes = JavaTrait.STICKS_BY_BYTES.isIn(fleet.profile());
    return new ProducerConfig(
        NetworkConfig.of(fleet, model),
        config.intValue(JavaSettings.ACKS),
        config.intValue(JavaSettings.RETRIES),
        config.get(JavaSettings.ENABLE_IDEMPOTENCE),
        config.micros(JavaSettings.LINGER_MS),
        config.intValue(JavaSettings.BATCH_SIZE),
        config.get(JavaSettings.BUFFER_MEMORY),
        config.intValue(JavaSettings.MAX_REQUEST_SIZE),
        config.micros(JavaSettings.MAX_BLOCK_MS),
        config.micros(JavaSettings.DELIVERY_TIMEOUT_MS),
        config.micros(JavaSettings.METADATA_MAX_IDLE_MS),
        fleet.recordBytes(),
        byBytes,
        byBytes && config.get(JavaSettings.PARTITIONER_IGNORE_KEYS),
        byBytes && config.get(JavaSettings.PARTITIONER_ADAPTIVE_PARTITIONING_ENABLE),
        byBytes ? config.micros(JavaSettings.PARTITIONER_AVAILABILITY_TIMEOUT_MS) : 0,
        JavaTrait.RETRY_AT_ONCE_ON_NEW_LEADER.isIn(fleet.profile()));
  }

  /** What each batch takes from {@code buffer.memory}, however little it holds. */
  int allocationBytes() {
    return Math.max(batchBytes, RecordBatch.HEADER_BYTES + recordBytes);
  }

  boolean isRecordTooLarge() {
    return RecordBatch.HEADER_BYTES + recordBytes > requestBytesMax
        || allocationBytes() > bufferBytes;
  }

  /** Whether the fleet's records stay with one partition for a while, and do not follow a key. */
  boolean isSticky(FleetSpec fleet) {
    return !fleet.keyed() || ignoresKeys;
  }
}
