package metasim.lab.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.lab.agreement.Cell;
import metasim.lab.agreement.KnownMisses;
import metasim.lab.agreement.Measure;
import metasim.lab.agreement.Spread;
import metasim.lab.recording.Fleet;
import metasim.lab.recording.Recordings;
import org.junit.jupiter.api.Test;

class MissTableTest {
  private static final Fleet FLEET = Recordings.named("broker-crash").fleets().get(0);
  private static final KnownMisses KNOWN =
      new KnownMisses(
          List.of(new KnownMisses.Group("A busy CPU", List.of("a|b java3-default peak_qps"))));

  @Test
  void aListedMissShowsItsCauseBetweenThePagesProse() {
    Page page = new Page("Before.\n<!-- generated: misses -->\nOld.\n<!-- end -->\nAfter.\n");
    MissTable table = table(Measure.PEAK_QPS, 50);

    assertThat(table.unexplained()).isZero();
    assertThat(page.withBlock("misses", table.markdown()).text())
        .startsWith("Before.\n")
        .endsWith("\nAfter.\n")
        .contains("| a\\|b | java3-default | `peak_qps` | 10 | 50 | A busy CPU |")
        .doesNotContain("Old.");
  }

  @Test
  void anyOtherMissIsUnexplained() {
    MissTable table = table(Measure.METADATA_REQUESTS, 50);

    assertThat(table.unexplained()).isOne();
    assertThat(table.markdown()).contains("| 10 | 50 | " + MissTable.UNEXPLAINED);
  }

  @Test
  void aListedCellThatAgreesIsLeftOut() {
    assertThat(table(Measure.PEAK_QPS, 10).markdown()).isEqualTo("No cell misses.\n");
  }

  private static MissTable table(Measure measure, double simulated) {
    MissTable table = new MissTable(KNOWN);
    table.add("a|b", List.of(new Cell(FLEET, measure, new Spread(10, 10, 10), simulated)));
    return table;
  }
}
