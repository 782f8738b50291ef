package metasim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import metasim.core.RunOptions;
import metasim.core.Simulation;
import metasim.core.result.Figures;
import metasim.core.result.Metric;
import metasim.core.result.RunResult;
import org.junit.jupiter.api.Test;

/** A service's figures are measured over its clients, and not pieced together from its fleets. */
class ServiceFiguresTest {
  private static final String FILE =
      """
      duration: 40s
      cluster: {brokers: 3}
      topics: [{name: orders, partitions: 6, replicas: 3}]
      fleets:
        - {name: web, count: 6, rate: 5, config: {acks: 1}}
        - {name: batch, count: 3, rate: 5, client: sarama}
        - {name: reader, role: consumer, count: 2}
        - {name: mailer, role: consumer, count: 2, client: librdkafka}
        - {name: late, count: 9, rate: 1, start: 30s}
      events: [{at: 5s, crash: 2}, {at: 20s, restart-fleet: reader}]
      """;

  private static RunResult run(String... overrides) {
    return Simulation.run(Samples.resolve(FILE, overrides).scenario(), 1, RunOptions.DEFAULT);
  }

  @Test
  void aServiceOfAllFleetsHasTheTotalsAndOneOfOneFleetHasItsFigures() {
    RunResult apart = run();
    RunResult together = run("fleets.*.service=shop");

    assertThat(apart.services()).isEqualTo(apart.fleets());
    assertThat(together.services()).isEqualTo(Map.of("shop", apart.total()));
    assertThat(together.total()).isEqualTo(apart.total());
    assertThat(together.fleets()).isEqualTo(apart.fleets());
  }

  @Test
  void countsAddUpButPeaksAndStallsDoNot() {
    RunResult run = run("fleets.web.service=shop", "fleets.late.service=shop");
    Figures shop = run.services().get("shop");
    Figures web = run.fleets().get("web");
    Figures late = run.fleets().get("late");

    assertThat(run.services()).containsOnlyKeys("shop", "batch", "reader", "mailer");
    assertThat(shop.get(Metric.RECORDS))
        .isEqualTo(web.get(Metric.RECORDS) + late.get(Metric.RECORDS));
    assertThat(shop.get(Metric.LONGEST_STALL_S))
        .isEqualTo(Math.max(web.get(Metric.LONGEST_STALL_S), late.get(Metric.LONGEST_STALL_S)));
    assertThat(shop.get(Metric.PEAK_QPS))
        .isGreaterThanOrEqualTo(Math.max(web.get(Metric.PEAK_QPS), late.get(Metric.PEAK_QPS)))
        .isLessThan(web.get(Metric.PEAK_QPS) + late.get(Metric.PEAK_QPS));
  }
}
