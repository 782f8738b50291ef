package metasim.core.cluster.kraft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.core.cluster.state.ClusterState;
import metasim.core.metadata.BrokerList;
import metasim.core.metadata.ClusterImage;
import org.junit.jupiter.api.Test;

class MetadataLogTest {
  private static final ClusterState CHANGED =
      ClusterState.initial(ClusterImage.EMPTY.next(0, BrokerList.EMPTY, List.of(), List.of()));

  @Test
  void noOpsThatCannotBeCommittedDoNotPileUpOrSwallowAChange() {
    MetadataLog log = MetadataLog.EMPTY;
    for (int offset = 0; offset < 1_000; offset++) {
      log =
          log.append(new MetadataLog.Entry(1, offset, offset < 500 ? ClusterState.EMPTY : CHANGED));
    }

    assertThat(log.tail())
        .extracting(MetadataLog.Entry::offset)
        .containsExactly(0L, 499L, 500L, 999L);
    assertThat(log.commitUpTo(500).committed().state()).isSameAs(CHANGED);
  }

  @Test
  void aFollowerDropsWhatItsNewLeaderLacksAndForgetsNoCommit() {
    MetadataLog shared = MetadataLog.EMPTY.append(new MetadataLog.Entry(1, 0, CHANGED));
    MetadataLog follower =
        shared.commitUpTo(0).append(new MetadataLog.Entry(1, 5, ClusterState.EMPTY));
    MetadataLog.Entry leaderChange = new MetadataLog.Entry(2, 1, CHANGED);

    MetadataLog followed = follower.follow(shared.append(leaderChange));

    assertThat(followed.committed()).isEqualTo(shared.last());
    assertThat(followed.tail()).containsExactly(leaderChange);
  }
}
