package metasim.core.client.java.producer;

import static metasim.core.TestFleet.producers;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import metasim.core.SeededTest;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.TracedRun;
import metasim.core.event.ClientEvent.Rebootstrapped;
import metasim.core.event.ClientEvent.SendBlocked;
import metasim.core.event.Reason;
import metasim.core.result.Metric;
import metasim.core.scenario.NodeAction;
import metasim.core.scenario.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** KIP-899 and KIP-1102. */
class RebootstrapTest extends SeededTest {
  private static final List<Target> ALL =
      List.of(new Target.Broker(1), new Target.Broker(2), new Target.Broker(3));

  @ParameterizedTest
  @CsvSource({"java-3.7, false", "java-3.8, false", "java-4.0, true"})
  void byDefaultOnlyVersion4GoesBackWhenEveryBrokerRefuses(String client, boolean goesBack) {
    assertThat(afterAllCrash(producers(client)).times(Rebootstrapped.class).isEmpty())
        .isEqualTo(!goesBack);
  }

  @Test
  void goingBackLosesTheTopicsSoThatSendBlocksAgain() {
    TracedRun result =
        afterAllCrash(producers("java-3.8").set("metadata.recovery.strategy", "rebootstrap"));
    assertThat(result.times(SendBlocked.class))
        .first()
        .matches(time -> time >= result.times(Rebootstrapped.class).get(0));
  }

  @Test
  void silentBrokersAreGivenUpOnceNoRefreshHasSucceededForTheTriggerTime() {
    TestFleet fleet =
        producers("java-4.3")
            .rate(2_000)
            .set("metadata.max.age.ms", 500)
            .set("metadata.recovery.rebootstrap.trigger.ms", 4_000);
    TracedRun result =
        new TestScenario()
            .with(fleet)
            .at(1, new NodeAction.Pause(ALL, Duration.ofSeconds(6)))
            .lasting(12)
            .trace(seed);
    assertThat(result.times(Rebootstrapped.class, e -> e.reason() == Reason.NO_REFRESH_IN_TIME))
        .singleElement()
        .satisfies(time -> assertThat(time).isBetween(5.0, 5.7));
    assertThat(result.total().get(Metric.UNRECOVERED_CLIENTS)).isZero();
  }

  private TracedRun afterAllCrash(TestFleet fleet) {
    return new TestScenario().with(fleet).at(1, new NodeAction.Crash(ALL)).lasting(5).trace(seed);
  }
}
