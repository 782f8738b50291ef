package metasim.core.cluster.broker.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.core.scenario.Weights;
import org.junit.jupiter.api.Test;

class SkippedWritesTest {
  @Test
  void keyedBytesFollowTheWeightsAndOthersSpreadEvenly() {
    SkippedWrites writes = new SkippedWrites();
    writes.spreadOver(2);
    writes.add(400, Weights.of(List.of(3.0, 1.0)));
    writes.add(20, Weights.EVEN);

    assertThat(writes.bytesOf(0)).isEqualTo(310);
    assertThat(writes.bytesOf(1)).isEqualTo(110);
  }
}
