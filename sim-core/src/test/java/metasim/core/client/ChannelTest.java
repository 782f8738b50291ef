package metasim.core.client;

import static metasim.core.TestFleet.producers;
import static metasim.core.TestScenario.broker;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import metasim.core.SeededTest;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.scenario.NodeAction;
import metasim.core.settings.Version;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest extends SeededTest {
  @ParameterizedTest
  @ValueSource(strings = {"java-4.3", "librdkafka-2.14", "sarama-1.45", "per-connection"})
  void everyLibraryCountsItsTimeoutsUnderTheSameNames(String client) {
    // The long session keeps the vanished broker listed, so that clients connect to it again.
    TracedRun result =
        new TestScenario(Version.latest(4, 3), Map.of("broker.session.timeout.ms", "200000"))
            .with(producers(client).rate(2))
            .at(1, new NodeAction.Vanish(broker(2)))
            .lasting(130)
            .trace(seed);

    assertThat(result.total().errors())
        .containsKeys("connection:REQUEST_TIMEOUT", "connection:SETUP_TIMEOUT")
        .doesNotContainKey("connection:REQUEST_TIMED_OUT");
  }
}
