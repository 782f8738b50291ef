package metasim.importers;

import static metasim.importers.Imported.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import metasim.core.scenario.ClusterSpec;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;

class DeploymentImportTest {
  @Test
  void readsServerProperties() {
    Imported imported = Imported.samples("server.properties");
    ClusterSpec cluster = imported.cluster();
    assertThat(cluster.profile().mode()).isEqualTo(Mode.KRAFT);
    assertThat(cluster.controllers()).isEqualTo(3);
    assertThat(cluster.racks()).isEqualTo(Map.of("zone-b", List.of(12)));
    assertThat(cluster.config().explicit())
        .containsAllEntriesOf(
            pairs(
                """
        broker.heartbeat.interval.ms=1500 broker.session.timeout.ms=12000 num.network.threads=6
        num.io.threads=12 queued.max.requests=800 socket.listen.backlog.size=256
        max.connection.creation.rate=80 connections.max.idle.ms=480000
        leader.imbalance.check.interval.seconds=120 num.partitions=6 default.replication.factor=3
        min.insync.replicas=2"""));
    assertThat(imported.output().placeholders())
        .anyMatch(line -> line.startsWith("brokers:"))
        .anyMatch(line -> line.startsWith("- name: example"));
  }

  @Test
  void theControllersSessionTimeoutIsTheOneThatCounts() {
    Imported imported =
        Imported.texts(
            "process.roles=controller\nnode.id=901\nbroker.session.timeout.ms=6000\nnum.io.threads=2",
            Samples.text("server.properties"));
    assertThat(imported.cluster().config().explicit())
        .containsAllEntriesOf(pairs("broker.session.timeout.ms=6000 num.io.threads=12"));
    assertThat(imported.cluster().brokers()).doesNotContain(901);
    assertThat(imported.notes())
        .contains("conflict: a broker sets broker.session.timeout.ms to 12000");
  }

  @Test
  void readsStrimziWithNodePools() {
    Imported imported = Imported.samples("strimzi-cluster.yaml");
    assertThat(imported.cluster().profile())
        .isEqualTo(new ClusterProfile(new Version(3, 9, 0), Mode.KRAFT));
    assertThat(imported.cluster().brokers()).containsExactly(10, 11, 12, 13);
    assertThat(imported.cluster().controllers()).isEqualTo(3);
    assertThat(imported.cluster().config().explicit())
        .containsAllEntriesOf(pairs("num.network.threads=5 min.insync.replicas=2"));
    assertThat(imported.topicSizes())
        .containsExactly("berth-events 18x3", "Crane_Telemetry 8x2", "gate-audit 4x3");
    assertThat(imported.minIsr("Crane_Telemetry")).isEqualTo(1);
    assertThat(imported.output().yaml()).doesNotContain("leaders:");
    assertThat(imported.notes()).contains("left out KafkaTopic sandbox-events");
  }

  @Test
  void strimziResourcesMayBeSpreadOverFiles() {
    String[] documents = Samples.text("strimzi-cluster.yaml").substring(4).split("---\n");
    assertThat(Imported.texts(documents).scenario())
        .isEqualTo(Imported.samples("strimzi-cluster.yaml").scenario());
  }

  @Test
  void readsStrimziOnZooKeeperFromAKubectlList() {
    Imported imported =
        Imported.texts(
            """
        {"apiVersion": "v1", "kind": "List", "items": [
        \t{"apiVersion": "kafka.strimzi.io/v1beta2", "kind": "Kafka", "metadata": {"name": "a"},
        \t "spec": {"kafka": {"version": "3.6.1", "replicas": 2}, "zookeeper": {"replicas": 3}}}]}
        """);
    assertThat(imported.cluster().profile())
        .isEqualTo(new ClusterProfile(new Version(3, 6, 1), Mode.ZOOKEEPER));
    assertThat(imported.cluster().brokers()).containsExactly(0, 1);
  }

  @Test
  void readsComposeWithAnchors() {
    Imported imported = Imported.samples("docker-compose.yml");
    assertThat(imported.cluster().profile())
        .isEqualTo(new ClusterProfile(new Version(3, 8, 1), Mode.KRAFT));
    assertThat(imported.cluster().brokers()).containsExactly(1, 2, 3);
    assertThat(imported.cluster().controllers()).isEqualTo(1);
    assertThat(imported.cluster().config().explicit())
        .isEqualTo(
            pairs(
                """
        broker.session.timeout.ms=7000 num.partitions=12 default.replication.factor=3
        min.insync.replicas=2 auto.create.topics.enable=false"""));
    assertThat(imported.topicSizes()).containsExactly("example 12x3");
    assertThat(imported.notes()).isEmpty();
  }

  @Test
  void readsConfluentOnZooKeeperWithItsTopicScript() {
    Imported imported =
        Imported.texts(
            """
        services:
          zookeeper: {image: "confluentinc/cp-zookeeper:7.5.3"}
          one:
            image: confluentinc/cp-kafka:7.5.3
            environment: {KAFKA_BROKER_ID: 7, KAFKA_ZOOKEEPER_CONNECT: "zookeeper:2181"}
          two:
            extends: one
            environment: [KAFKA_BROKER_ID=8]
          init:
            image: confluentinc/cp-kafka:7.5.3
            environment: {KAFKA_BROKER_ID: ignored}
            command: |
              kafka-topics --bootstrap-server one:9092 --create --topic orders \\
                --partitions 5
          ui: {image: kafka-ui, environment: {KAFKA_ZOOKEEPER_CONNECT: "zookeeper:2181"}}
        """);
    assertThat(imported.cluster().profile())
        .isEqualTo(new ClusterProfile(Version.latest(3, 5), Mode.ZOOKEEPER));
    assertThat(imported.cluster().brokers()).containsExactly(7, 8);
    assertThat(imported.topicSizes()).containsExactly("orders 5x1");
  }

  @Test
  void readsBitnamiWithAListEnvironment() {
    Imported imported =
        Imported.texts(
            """
        services:
          kafka:
            image: docker.io/bitnami/kafka:3.7.1-debian-12-r4
            environment:
              - KAFKA_CFG_NODE_ID=0
              - KAFKA_CFG_PROCESS_ROLES=controller,broker
              - KAFKA_CFG_NUM_IO_THREADS=${THREADS-4}
              - KAFKA_CFG_NUM_NETWORK_THREADS=${NETWORK}
              - KAFKA_CFG_DEFAULT_REPLICATION_FACTOR=3
        """);
    assertThat(imported.cluster().profile().version()).isEqualTo(new Version(3, 7, 1));
    assertThat(imported.cluster().brokers()).containsExactly(0);
    assertThat(imported.cluster().controllers()).isEqualTo(1);
    assertThat(imported.cluster().config().explicit()).containsEntry("num.io.threads", "4");
    assertThat(imported.notes()).contains("needs NETWORK", "more than there are brokers");
  }

  @Test
  void conflictsNameBothPlaces() {
    assertThat(Imported.samples("strimzi-cluster.yaml", "docker-compose.yml").notes())
        .contains(
            "docker-compose.yml:2: conflict: the Kafka version is 3.8.1 here, but 3.9.0 at strimzi-cluster.yaml:",
            "conflict: num.partitions is 12 here, but 4 at",
            "conflict: it has 4 brokers, but all the files name 7");
  }
}
