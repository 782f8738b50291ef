package metasim.core.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesTest {
  private static final Topic TOPIC = new Topic(0, "orders");
  private static final TopicPartition PARTITION = new TopicPartition(TOPIC, 0);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "PLAINTEXT | [API_VERSIONS]",
        "SSL | [TLS, API_VERSIONS]",
        "SASL_PLAINTEXT | [SASL_MECHANISM, SASL_AUTHENTICATE, API_VERSIONS]",
        "SASL_SSL | [TLS, SASL_MECHANISM, SASL_AUTHENTICATE, API_VERSIONS]"
      })
  void securityProtocolDecidesTheOpeningRoundTrips(String protocol, String steps) {
    assertThat(Handshake.opening(protocol)).hasToString(steps);
  }

  @ParameterizedTest
  @CsvSource({"0, false", "1, true", "-1, true"})
  void onlyAProduceWithoutAcksGetsNoResponse(int acks, boolean expected) {
    assertThat(new ProduceRequest(acks, 0, List.of()).expectsResponse()).isEqualTo(expected);
  }

  @Test
  void batchKeepsEachRecordsTimeAndCountsItsHeaderOnce() {
    BatchBuilder builder = new BatchBuilder(PARTITION, 0, 100);
    for (int record = 1; record < 20; record++) {
      builder.add(10L * record, 100);
    }
    RecordBatch batch = builder.build();

    assertThat(batch.size()).isEqualTo(20);
    assertThat(batch.bytes()).isEqualTo(61 + 20 * 100);
    for (int record = 0; record < 20; record++) {
      assertThat(batch.dueUs(record)).isEqualTo(10L * record);
    }
  }

  @Test
  void batchThatHasBeenSentTakesNoMoreRecords() {
    BatchBuilder builder = new BatchBuilder(PARTITION, 0, 100);
    builder.build();

    assertThatThrownBy(() -> builder.add(1, 100)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void produceResponseHasAnErrorOnlyForThePartitionThatFailed() {
    PartitionError error = new PartitionError(PARTITION, ErrorCode.NOT_ENOUGH_REPLICAS, null);
    ProduceResponse response = new ProduceResponse(List.of(error));

    assertThat(response.refusalOf(new TopicPartition(TOPIC, 0))).isSameAs(error);
    assertThat(response.refusalOf(new TopicPartition(TOPIC, 1))).isNull();
  }

  /** The subclasses of Kafka's InvalidMetadataException. UnknownLeaderEpochException is not one. */
  @Test
  void errorsThatMakeAJavaClientRefreshAreThoseOfKafka() {
    assertThat(ErrorCode.values())
        .filteredOn(ErrorCode::isInvalidMetadata)
        .containsExactlyInAnyOrder(
            ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
            ErrorCode.LEADER_NOT_AVAILABLE,
            ErrorCode.NOT_LEADER_OR_FOLLOWER,
            ErrorCode.FENCED_LEADER_EPOCH,
            ErrorCode.NETWORK_EXCEPTION);
  }
}
