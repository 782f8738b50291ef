package metasim.core.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import metasim.core.TestScenario;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Topic;
import metasim.core.model.BrokerModel;
import metasim.core.model.NetworkModel;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.Handshake;
import metasim.core.protocol.MetadataRequest;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From the listen backlog to the answer. */
class RequestPathTest {
  private static final Version VERSION = Version.latest(4, 3);

  private BrokerRig rig = new BrokerRig();

  private List<BrokerRig.Peer> many(int count, Supplier<BrokerRig.Peer> peer) {
    return Stream.generate(peer).limit(count).toList();
  }

  private static double lastAnswerMs(List<BrokerRig.Peer> peers) {
    return peers.stream().mapToDouble(peer -> peer.only().atMs()).max().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "1, NOT_LEADER_OR_FOLLOWER",
    "2, NOT_LEADER_OR_FOLLOWER",
    "9, UNKNOWN_TOPIC_OR_PARTITION"
  })
  void produceIsRefusedByTheBrokersOwnState(int partition, ErrorCode expected) {
    BrokerRig.Peer peer = rig.connectedTo(3).send(rig.produce(1, partition));
    rig.runMs(20);
    assertThat(peer.only().errors()).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"0, FENCED_LEADER_EPOCH", "2, UNKNOWN_LEADER_EPOCH"})
  void fetchInAnotherEpochIsRefusedAtOnce(int epoch, ErrorCode expected) {
    rig.decide(2, 1, 1, 1);
    rig.apply(1);
    rig.runMs(100);
    BrokerRig.Peer peer = rig.connectedTo(1).send(rig.fetch(2, epoch));
    rig.runMs(20);
    assertThat(peer.only().errors()).containsExactly(expected);
  }

  @Test
  void refusedWriteWithoutAcknowledgementClosesTheConnection() {
    BrokerRig.Peer right = rig.connectedTo(1).send(rig.produce(0, 0));
    BrokerRig.Peer wrong = rig.connectedTo(2).send(rig.produce(0, 0));
    rig.runMs(20);
    assertThat(right.lost).isFalse();
    assertThat(wrong.lost).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"true, true, 1", "true, false, 0", "false, true, 0"})
  void topicIsCreatedOnlyIfBrokerAndClientAllowIt(String broker, boolean client, int created) {
    rig = new BrokerRig(VERSION, Map.of("auto.create.topics.enable", broker));
    Topic missing = rig.world.topics().named("missing");
    rig.connectedTo(1).send(new MetadataRequest(List.of(missing), client));
    rig.runMs(20);
    assertThat(rig.autoCreated).hasSize(created);
  }

  @Test
  void fullRequestQueueLosesNothingAndKeepsEveryHandlerBusy() {
    rig =
        new BrokerRig(
            new TestScenario(VERSION, Map.of("queued.max.requests", "5", "num.io.threads", "2"))
                .model(BrokerModel.REQUEST_TIME, Delay.constantMs(10)));
    List<BrokerRig.Peer> peers =
        many(100, () -> rig.connectedTo(1).send(MetadataRequest.ALL_TOPICS));
    rig.runMs(100);
    assertThat(rig.dataPlane.isIdle()).isFalse();
    rig.runMs(900);
    assertThat(lastAnswerMs(peers)).isCloseTo(500, within(15.0));
  }

  @Test
  void sixHundredMetadataRequestsASecondFormNoQueue() {
    List<BrokerRig.Peer> peers = many(600, () -> rig.connectedTo(1));
    for (BrokerRig.Peer peer : peers) {
      peer.send(MetadataRequest.ALL_TOPICS);
      rig.runMs(1_000.0 / peers.size());
      assertThat(rig.dataPlane.isIdle()).isTrue();
    }
    rig.runMs(10);
    assertThat(lastAnswerMs(peers)).isLessThan(1_003);
  }

  @Test
  void restartedBrokerAnswersLateOnlyWhenItFirstLeads() {
    rig = new BrokerRig(new TestScenario().model(BrokerModel.WARM_UP_TIME, Delay.constantMs(300)));
    rig.crash(1);
    rig.start(1).openPort();
    rig.apply(1);
    BrokerRig.Peer peer = rig.connectedTo(1).send(Handshake.API_VERSIONS, Handshake.API_VERSIONS);
    rig.runMs(400);
    assertThat(peer.answers)
        .hasSize(2)
        .allSatisfy(answer -> assertThat(answer.atMs()).isCloseTo(300, within(5.0)));
  }

  @Test
  void slowBrokerTakesLongerInProportion() {
    rig = new BrokerRig(new TestScenario().model(BrokerModel.REQUEST_TIME, Delay.constantMs(10)));
    rig.node(1).slowDown(5.0);
    BrokerRig.Peer peer = rig.connectedTo(1).send(MetadataRequest.ALL_TOPICS);
    rig.runMs(100);
    assertThat(peer.only().atMs()).isCloseTo(50, within(3.0));
  }

  @Test
  void tlsHandshakesHoldUpOtherConnectionsOfTheirNetworkThread() {
    rig = new BrokerRig(VERSION, Map.of("num.network.threads", "1"));
    many(50, () -> rig.connectedTo(1).send(Handshake.TLS));
    rig.runMs(5);
    BrokerRig.Peer bystander = rig.connectedTo(1).send(rig.produce(1, 0));
    rig.runMs(200);
    assertThat(bystander.only().atMs()).isCloseTo(50 * 2.8, within(5.0));
  }

  @Test
  void largeAnswersShareTheBrokersBandwidth() {
    rig = new BrokerRig(new TestScenario().model(NetworkModel.MEGABITS, 1.0));
    List<BrokerRig.Peer> peers =
        many(100, () -> rig.connectedTo(1).send(MetadataRequest.ALL_TOPICS));
    rig.runMs(1_000);
    // 3 brokers, 1 topic and 3 partitions make 295 bytes.
    assertThat(lastAnswerMs(peers)).isCloseTo(100 * 295 * 8 / 1_000.0, within(5.0));
  }

  @Test
  void pausedBrokerCompletesConnectsOnlyUntilItsBacklogIsFull() {
    rig = new BrokerRig(VERSION, Map.of("socket.listen.backlog.size", "4"));
    rig.pause(1);
    List<BrokerRig.Peer> peers = many(8, () -> rig.connectTo(1));
    rig.runMs(500);
    assertThat(peers).filteredOn(peer -> peer.connectedAtMs < 500).hasSize(5);
    rig.resume(1);
    rig.runMs(600);
    assertThat(peers).filteredOn(peer -> peer.connectedAtMs > 1_000).hasSize(3);
  }

  @Test
  void connectionOverTheLimitWaitsForAnotherToClose() {
    rig = new BrokerRig(VERSION, Map.of("max.connections", "1"));
    BrokerRig.Peer first = rig.connectedTo(1);
    BrokerRig.Peer second = rig.connectTo(1);
    rig.runMs(10);
    second.send(Handshake.API_VERSIONS);
    rig.runMs(100);
    assertThat(second.answers).isEmpty();
    first.connection.close();
    rig.runMs(10);
    assertThat(second.answers).hasSize(1);
  }

  @Test
  void creationRateSlowsAcceptsOnceItsWindowsAreUsedUp() {
    rig = new BrokerRig(VERSION, Map.of("max.connection.creation.rate", "2"));
    List<BrokerRig.Peer> peers = many(30, () -> rig.connectTo(1));
    rig.runMs(10);
    peers.forEach(peer -> peer.send(Handshake.API_VERSIONS));
    rig.runMs(100);
    assertThat(peers).filteredOn(peer -> !peer.answers.isEmpty()).hasSize(21);
    rig.runMs(10_000);
    assertThat(lastAnswerMs(peers)).isGreaterThan(5_000);
  }

  @ParameterizedTest
  @CsvSource({
    "max.connections.per.ip, 2, true, 10",
    "connection_creation_rate, 1, true, 2",
    "max.connections.per.ip, 2, false, 0"
  })
  void addressOverItsLimitIsTurnedAway(String key, String limit, boolean shared, int turnedAway) {
    rig =
        new BrokerRig(
            new TestScenario(VERSION, Map.of(key, limit))
                .model(BrokerModel.FLEET_SHARES_ADDRESS, shared));
    List<BrokerRig.Peer> peers = many(12, () -> rig.connectTo(1));
    rig.runMs(1_100);
    assertThat(peers).filteredOn(peer -> peer.lost).hasSize(turnedAway);
  }

  @Test
  void clientOverItsQuotaIsAnsweredAtOnceAndThenMuted() {
    rig =
        new BrokerRig(
            new TestScenario(VERSION, Map.of("request_percentage", "1"))
                .model(BrokerModel.REQUEST_TIME, Delay.constantMs(200)));
    BrokerRig.Peer peer =
        rig.connectedTo(1).send(MetadataRequest.ALL_TOPICS, MetadataRequest.ALL_TOPICS);
    rig.runMs(2_000);
    assertThat(peer.answers.get(0).atMs()).isCloseTo(200, within(5.0));
    assertThat(peer.answers.get(0).header().throttleUs()).isEqualTo(Micros.SECOND);
    assertThat(peer.answers.get(1).atMs()).isCloseTo(1_400, within(5.0));
  }

  @Test
  void onlyIdleConnectionsAreClosed() {
    rig = new BrokerRig(VERSION, Map.of("connections.max.idle.ms", "1000"));
    BrokerRig.Peer idle = rig.connectedTo(1);
    BrokerRig.Peer busy = rig.connectedTo(1);
    rig.runMs(600);
    busy.send(Handshake.API_VERSIONS);
    rig.runMs(600);
    assertThat(idle.lost).isTrue();
    assertThat(busy.lost).isFalse();
  }
}
