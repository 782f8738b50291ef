package metasim.scenarios;

import static metasim.scenarios.Samples.errors;
import static metasim.scenarios.Samples.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.client.Workload;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.Topics;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys {@code rates} and {@code weights}, from the file to the records that are sent. */
class TrafficTest {
  private static final String SHOP =
      """
      duration: 20s
      cluster: {brokers: 3}
      topics:
        - {name: orders, assignment: [[1], [2], [3], [3]], weights: [6, 1, 1, 0]}
        - {name: audit.log, assignment: [[2]]}
      fleets:
        - name: checkout
          service: shop
          count: 5
          rates:
            orders: 40
            audit.log: 10
      """;

  private static FleetSpec fleet(String... overrides) {
    return Samples.resolve(SHOP, overrides).scenario().fleets().get(0);
  }

  @Test
  void aFleetKnowsTheShareOfEachTopicAndPartition() {
    FleetSpec fleet = fleet();

    assertThat(fleet.service()).isEqualTo("shop");
    assertThat(fleet.rate()).isEqualTo(50);
    assertThat(fleet.topics()).containsExactly("orders", "audit.log");
    assertThat(fleet.share(1)).isCloseTo(0.2, within(1e-9));
    assertThat(fleet.share(0, 0, 4)).isCloseTo(0.6, within(1e-9));
    assertThat(fleet.share(0, 3, 4)).isZero();
  }

  @Test
  void theResolvedScenarioReadsBackTheSame() {
    ResolvedScenario resolved = Samples.resolve(SHOP);

    assertThat(ScenarioDocument.of(resolved.json(), "copy").resolve().scenario())
        .isEqualTo(resolved.scenario());
  }

  /** With 8 partitions, a hot one's keys fall in two. With 5, they fall everywhere. */
  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6, 8})
  void theRecordsFollowThoseSharesEvenAfterPartitionsAreAdded(int partitions) {
    FleetSpec fleet = fleet();
    Workload workload =
        new Workload(fleet, new Topics().named(fleet.topics()), new RandomStream(1));
    int draws = 100_000;
    double[][] counts = new double[2][partitions];
    for (int draw = 0; draw < draws; draw++, workload.advance()) {
      counts[workload.topic().index()][workload.key() % partitions]++;
    }

    for (int topic = 0; topic < counts.length; topic++) {
      for (int partition = 0; partition < partitions; partition++) {
        assertThat(counts[topic][partition] / draws)
            .isCloseTo(fleet.share(topic, partition, partitions), within(0.005));
      }
    }
  }

  @Test
  void anOverrideChangesOneRateAndLeavesTheRest() {
    assertThat(fleet("fleets.checkout.rates.audit.log=60").rate()).isEqualTo(100);
    assertThat(fleet("fleets.*.rates={audit.log: 0}").topics()).containsExactly("orders");
    assertThat(fleet("fleets.checkout.rates.audit.log=").rate()).isEqualTo(40);
    assertThat(fleet("topics.orders.weights=[0, 0, 0, 1]").share(0, 3, 4))
        .isCloseTo(0.8, within(1e-9));
    assertThat(fleet("fleets.checkout.service=").service()).isEqualTo("checkout");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "librdkafka", "sarama", "per-connection"})
  void withEveryLibraryABrokersPauseHitsOnlyThoseWhoHaveKeysThere(String client) {
    assertThat(delayedByPauseOfBroker3(client, "[6, 1, 1, 0]")).isPositive();
    assertThat(delayedByPauseOfBroker3(client, "[6, 1, 0, 0]")).isZero();
  }

  /** A warm producer has no connection to a broker that it never writes to. */
  @Test
  void theCrashOfABrokerWithoutKeysGoesUnnoticed() {
    String crash = "{at: 1s, crash: 3}";

    assertThat(play("java", "[6, 1, 1, 0]", crash).get(Metric.METADATA_REQUESTS)).isPositive();
    assertThat(play("java", "[6, 1, 0, 0]", crash).get(Metric.METADATA_REQUESTS)).isZero();
  }

  private static double delayedByPauseOfBroker3(String client, String weights) {
    return play(client, weights, "{at: 1s, pause: 3, for: 2s}").get(Metric.DELAYED_RECORDS);
  }

  private static Figures play(String client, String weights, String event) {
    Scenario scenario =
        Samples.resolve(
                SHOP,
                "fleets.checkout.client=" + client,
                "topics.orders.weights=" + weights,
                "duration=5s",
                "events=[" + event + "]")
            .scenario();
    return Simulation.run(scenario, 1, RunOptions.DEFAULT).total();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[6, 1, 1, 0] | [6, 1] | 4: topics.orders.weights: lists 2 weights, but the topic has 4 partitions; give one for each",
        "[6, 1, 1, 0] | [6, -1, 1, 0] | 4: topics.orders.weights: must be at least 0, not -1; write 0 for no records",
        "[6, 1, 1, 0] | [0, 0, 0, 0] | 4: topics.orders.weights: are all 0, so a keyed record has nowhere to go; raise one",
        "count: 5 | rate: 5 | 9: fleets.checkout.rate: cannot stand beside rates, which gives each client's topics and their rates; remove one",
        "count: 5 | topics: orders | 9: fleets.checkout.topics: cannot stand beside rates",
        "count: 5 | topics-per-client: 1 | 9: fleets.checkout.topics-per-client: cannot stand beside rates",
        "count: 5 | role: consumer | 10: fleets.checkout.rates: is only for producers; list what it reads under topics",
        "orders: 40 | ordres: 40 | 11: fleets.checkout.rates.ordres: there is no topic 'ordres'; did you mean orders?",
        "orders: 40 | or*: 40 | 11: fleets.checkout.rates.or*: there is no topic 'or*'; name each topic in full",
        "orders: 40 | orders: -4 | 11: fleets.checkout.rates.orders: must be at least 0, not -4; write 0",
        "orders: 40 | orders: 1e7 | 10: fleets.checkout.rates: add up to more than the limit"
      })
  void aMistakeGetsItsLineKeyAndRemedy(String right, String wrong, String error) {
    assertThat(errors(SHOP.replace(right, wrong)))
        .singleElement()
        .asString()
        .startsWith("my.yaml:" + error);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "[orders]"})
  void ratesMustBeAMap(String value) {
    assertThat(errors(SHOP, "fleets.checkout.rates=" + value))
        .singleElement()
        .asString()
        .endsWith("write it as {orders: 40, audit: 0.5}");
  }

  @Test
  void aTopicThatIsCreatedAgainKeepsItsKeys() {
    String again =
        "events=[{at: 1s, delete-topic: orders}, {at: 2s, create-topic: {name: orders, %s}}]";

    assertThat(fleet(again.formatted("partitions: 4")).keyWeights())
        .isEqualTo(fleet().keyWeights());
    assertThat(errors(SHOP, again.formatted("partitions: 2, weights: [1, 2]")))
        .singleElement()
        .asString()
        .contains("give weights only where the topic is first declared");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fleets.checkout.keyed=false",
        "partitioner.ignore.keys=true",
        "fleets.checkout.rates.orders=0"
      })
  void weightsThatNoKeyedProducerUsesGetAWarning(String override) {
    assertThat(warnings(SHOP)).noneMatch(warning -> warning.contains("weights"));
    assertThat(warnings(SHOP, override))
        .filteredOn(warning -> warning.contains("weights"))
        .singleElement()
        .asString()
        .startsWith("my.yaml:4: topics.orders.weights: has no effect")
        .endsWith("or remove weights");
  }
}
