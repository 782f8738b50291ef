package metasim.core.cluster;

import static metasim.core.cluster.ClusterRig.activeController;
import static metasim.core.cluster.ClusterRig.broker;
import static metasim.core.cluster.ClusterRig.controller;
import static metasim.core.cluster.ClusterRig.kraft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import metasim.core.event.ClusterEvent;
import metasim.core.metadata.PartitionState;
import metasim.core.network.Host;
import metasim.core.scenario.NodeAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fencing, shutdown and restart in KRaft, against times that follow from the default settings. */
class BrokerSessionTest {
  private static final int SEEDS = 20;

  @ParameterizedTest
  @CsvSource({"3.5, 9001, 8000", "4.3, 10126, 8563"})
  void aCrashedBrokerIsFencedOneSessionAfterItsLastHeartbeat(
      String version, double latestMs, double meanMs) {
    double[] timesMs =
        kraft(version)
            .instant()
            .seeds(60)
            .mapToDouble(
                rig -> rig.crash(broker(2)).run(11_000).firstMs(ClusterEvent.BrokerFenced.class))
            .toArray();

    assertThat(Arrays.stream(timesMs)).allMatch(ms -> ms >= 7_000 && ms <= latestMs);
    assertThat(Arrays.stream(timesMs).average().orElseThrow()).isCloseTo(meanMs, within(250.0));
  }

  @Test
  void fencingFollowsTheSessionAndHeartbeatSettings() {
    ClusterRig.Builder builder =
        kraft("3.5")
            .set("broker.session.timeout.ms", 3_000)
            .set("broker.heartbeat.interval.ms", 500);

    assertThat(
            builder
                .seeds(SEEDS)
                .map(
                    rig ->
                        rig.crash(broker(2)).run(4_000).firstMs(ClusterEvent.BrokerFenced.class)))
        .allMatch(ms -> ms >= 2_500 && ms <= 3_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3"})
  void aNewControllerGivesADeadBrokerAFullSession(String version) {
    assertThat(kraft(version).seeds(SEEDS))
        .allSatisfy(
            rig -> {
              rig.crash(broker(2)).run(6_000).crash(activeController()).run(20_000);
              assertThat(
                      rig.firstMs(ClusterEvent.BrokerFenced.class)
                          - rig.firstMs(ClusterEvent.ControllerElected.class))
                  .isCloseTo(9_000, within(1.0));
            });
  }

  @Test
  void failoversLessThanASessionApartPutFencingOffForEver() {
    ClusterRig rig = kraft("4.3").start(1).crash(broker(2));
    for (int failover = 0; failover < 10; failover++) {
      rig.play(new NodeAction.Shutdown(activeController())).run(1_000);
      rig.restart(activeController()).run(6_000);
    }

    assertThat(rig.all(ClusterEvent.ControllerElected.class)).hasSize(10);
    assertThat(rig.all(ClusterEvent.BrokerFenced.class)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3.5, 6900, 0", "3.5, 9001, 1", "4.3, 6900, 0", "4.3, 10130, 1"})
  void aPauseFencesOnlyIfItOutlastsTheSession(String version, long pauseMs, int fencings) {
    assertThat(kraft(version).instant().seeds(SEEDS))
        .allSatisfy(
            rig -> {
              rig.pause(broker(2), pauseMs).run(15_000);
              assertThat(rig.all(ClusterEvent.BrokerFenced.class)).hasSize(fencings);
              assertThat(rig.all(ClusterEvent.BrokerUnfenced.class)).hasSize(fencings);
            });
  }

  @ParameterizedTest
  @CsvSource({"1000, 0", "20000, 1"})
  void aBrokerThatIsCutOffServesOnAndIsFencedOnlyIfTheCutLasts(long cutMs, int fencings) {
    ClusterRig rig = kraft("4.3").start(1).cut(broker(2), controller(1, 2, 3)).run(cutMs);
    assertThat(rig.hosts(broker(2))).allMatch(Host::isListening);

    rig.heal().run(15_000);

    assertThat(rig.all(ClusterEvent.BrokerFenced.class)).hasSize(fencings);
    assertThat(rig.liveBrokers()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3"})
  void aControlledShutdownMovesLeadersAtOnceAndEndsWhenAllHaveReportedThat(String version) {
    assertThat(kraft(version).instant().seeds(SEEDS))
        .allSatisfy(
            rig -> {
              rig.play(new NodeAction.Shutdown(broker(2))).run(6_000);
              assertThat(rig.firstMs(ClusterEvent.ImageCommitted.class)).isLessThan(26);
              assertThat(rig.firstMs(ClusterEvent.BrokerStopped.class) % 2_000)
                  .isBetween(50.0, 180.0);
              assertThat(rig.firstMs(ClusterEvent.BrokerStopped.class)).isLessThan(4_200);
              assertThat(rig.images().stream().map(rig::partitions).flatMap(List::stream))
                  .allMatch(PartitionState::hasLeader);
            });
  }

  @Test
  void theOthersUsuallyDropAStoppingBrokerBeforeItClosesItsSockets() {
    Stream<ClusterRig> rigs =
        kraft("4.3").seeds(SEEDS).map(rig -> rig.play(new NodeAction.Shutdown(broker(2))));

    assertThat(
            rigs.filter(
                rig -> {
                  while (rig.all(ClusterEvent.BrokerStopped.class).isEmpty()) {
                    rig.run(1);
                  }
                  return rig.lag(1) == 0 && !rig.liveBrokers().contains(2);
                }))
        .hasSizeGreaterThan(SEEDS / 2);
  }

  @Test
  void withoutControlledShutdownAStopIsFoundOutLikeACrash() {
    ClusterRig rig = kraft("3.5").set("controlled.shutdown.enable", false).start(1);

    rig.play(new NodeAction.Shutdown(broker(2))).run(10_000);

    assertThat(rig.firstMs(ClusterEvent.BrokerStopped.class)).isZero();
    assertThat(rig.firstMs(ClusterEvent.ImageCommitted.class)).isGreaterThan(7_000);
  }

  /**
   * 3.5 tries to register after 100 ms, doubling, so next at 12.7 s. 4.0 doubles only up to 4.5 s,
   * so at 10.8 s. 4.3 tries at every interval.
   */
  @ParameterizedTest
  @CsvSource({"3.5, 12400, 13700", "4.0, 10500, 11800", "4.3, 8000, 10400"})
  void aQuickRestartWaitsOutTheOldSessionWithItsPortClosed(
      String version, double earliestMs, double latestMs) {
    assertThat(kraft(version).instant().seeds(SEEDS))
        .allSatisfy(
            rig -> {
              rig.crash(broker(2)).restart(broker(2)).run(6_900);
              assertThat(rig.hosts(broker(2))).noneMatch(Host::isListening);
              rig.run(10_000);
              assertThat(rig.firstMs(ClusterEvent.BrokerFenced.class))
                  .isGreaterThanOrEqualTo(7_000);
              assertThat(rig.firstMs(ClusterEvent.BrokerUnfenced.class))
                  .isBetween(earliestMs, latestMs);
              assertThat(rig.hosts(broker(2))).allMatch(Host::isListening);
            });
  }

  @ParameterizedTest
  @CsvSource({"3.9, 0, 1000", "4.3, 8000, 11000"})
  void theSessionOutlivesAControlledShutdownFrom40(String version, double leastMs, double mostMs) {
    ClusterRig rig = kraft(version).start(1).restart(broker(2)).run(20_000);

    assertThat(
            rig.firstMs(ClusterEvent.BrokerUnfenced.class)
                - rig.firstMs(ClusterEvent.BrokerStopped.class))
        .isBetween(leastMs, mostMs);
  }

  @Test
  void aBrokerThatCannotRegisterExits() {
    ClusterRig rig = kraft("4.3").start(1).crash(controller(1, 2, 3)).crash(broker(2));

    assertThat(rig.restart(broker(2)).run(70_000).firstMs(ClusterEvent.BrokerStopped.class))
        .isEqualTo(60_000);
  }
}
