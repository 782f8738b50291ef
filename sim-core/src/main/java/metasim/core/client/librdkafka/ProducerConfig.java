package metasim.core.client.librdkafka;

import static metasim.core.client.librdkafka.LibrdkafkaSettings.BATCH_NUM_MESSAGES;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.BATCH_SIZE;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.ENABLE_IDEMPOTENCE;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.MESSAGE_SEND_MAX_RETRIES;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.MESSAGE_TIMEOUT_MS;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.QUEUE_BUFFERING_MAX_KBYTES;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.QUEUE_BUFFERING_MAX_MESSAGES;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.QUEUE_BUFFERING_MAX_MS;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.REQUEST_REQUIRED_ACKS;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.REQUEST_TIMEOUT_MS;
import static metasim.core.client.librdkafka.LibrdkafkaSettings.STICKY_PARTITIONING_LINGER_MS;

import metasim.core.protocol.RecordBatch;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Config;

/**
 * A producer's own settings, read once for a fleet. Its records are of one size, so bytes become
 * counts.
 */
final class ProducerConfig {
  final HandleConfig handle;
  final int recordBytes;
  final long messageTimeoutUs;
  final long brokerTimeoutUs;
  final long lingerUs;
  final long stickyUs;
  final int retriesMax;
  final int acks;
  final boolean idempotent;
  final long heldRecordsMax;
  final int requestRecordsMax;

  ProducerConfig(FleetSpec fleet) {
    Config config = fleet.config();
    handle = new HandleConfig(fleet);
    recordBytes = fleet.recordBytes();
    messageTimeoutUs = HandleConfig.neverIfOff(config.micros(MESSAGE_TIMEOUT_MS));
    brokerTimeoutUs = config.micros(REQUEST_TIMEOUT_MS);
    lingerUs = config.micros(QUEUE_BUFFERING_MAX_MS);
    stickyUs = config.micros(STICKY_PARTITIONING_LINGER_MS);
    retriesMax = config.intValue(MESSAGE_SEND_MAX_RETRIES);
    acks = config.intValue(REQUEST_REQUIRED_ACKS);
    idempotent = config.get(ENABLE_IDEMPOTENCE);
    long byCount = config.get(QUEUE_BUFFERING_MAX_MESSAGES);
    long bySize = config.get(QUEUE_BUFFERING_MAX_KBYTES) * 1024 / Math.max(1, fleet.recordSize());
    heldRecordsMax = byCount == 0 ? bySize : Math.min(byCount, bySize);
    long fitting = Math.max(1, (config.get(BATCH_SIZE) - RecordBatch.HEADER_BYTES) / recordBytes);
    requestRecordsMax = (int) Math.min(config.get(BATCH_NUM_MESSAGES), fitting);
  }
}
