package metasim.core.cluster.broker.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import metasim.core.metadata.Address;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.RecordBatch;
import org.junit.jupiter.api.Test;

class PartitionLogTest {
  private final PartitionLog log = new PartitionLog(1, 0, () -> 0);

  private static RecordBatch batch() {
    return new RecordBatch(new TopicPartition(new Topic(0, "orders"), 0), 0, 39);
  }

  private List<RecordBatch> take(String group) {
    List<RecordBatch> taken = new ArrayList<>();
    log.take(group, log.endOffset(), taken::add);
    return taken;
  }

  @Test
  void formerLeaderMissesOnlyWhatItsSuccessorWrote() {
    Address former = new Address(0);
    log.takeOver(0, former);
    log.append(batch(), 0);
    log.append(batch(), 0);
    log.takeOver(1, new Address(1));
    log.append(batch(), 0);
    assertThat(log.bytesMissingOn(former)).isEqualTo(100);
  }

  @Test
  void keepsNothingWithoutAReader() {
    log.append(batch(), 0);
    assertThat(log.bytesBetween(0, 1)).isZero();
  }

  @Test
  void keepsABatchUntilTheLastGroupHasTakenIt() {
    log.addReader("quick");
    log.addReader("slow");
    log.append(batch(), 0);
    assertThat(take("quick")).hasSize(1);
    assertThat(log.bytesBetween(0, 1)).isEqualTo(100);
    assertThat(take("slow")).hasSize(1);
    assertThat(log.bytesBetween(0, 1)).isZero();
  }

  @Test
  void batchThatIsRetriedOrReadAgainIsDeliveredOnce() {
    log.addReader("group");
    RecordBatch retried = batch();
    log.append(retried, 0);
    log.append(retried, 0);
    assertThat(take("group")).containsExactly(retried);
    assertThat(take("group")).isEmpty();
  }
}
