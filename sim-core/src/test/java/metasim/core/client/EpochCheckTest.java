package metasim.core.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import metasim.core.metadata.Address;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.protocol.PartitionError;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Config;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;
import org.junit.jupiter.api.Test;

class EpochCheckTest {
  private static final Topic TOPIC = new Topic(0, "orders");

  @Test
  void keepsOnlyThePartitionsOfWhichTheAnswerIsOlder() {
    TopicImage merged = EpochCheck.merge(image(1, 5, 0), image(1, 4, 1));
    assertThat(merged.partitions()).extracting(PartitionState::leaderEpoch).containsExactly(5, 1);
  }

  @Test
  void sharesAnAnswerThatIsNotOlder() {
    TopicImage answer = image(1, 5, 0);
    assertThat(EpochCheck.merge(image(1, 5, 0), answer)).isSameAs(answer);
    assertThat(EpochCheck.hasNews(image(1, 5, 0), answer)).isFalse();
    assertThat(EpochCheck.hasNews(image(1, 4, 0), answer)).isTrue();
  }

  @Test
  void acceptsAnyEpochOfARecreatedTopic() {
    TopicImage recreated = image(2, 0, 0);
    assertThat(EpochCheck.merge(image(1, 5, 5), recreated)).isSameAs(recreated);
  }

  @Test
  void followsAHintOnlyToAHigherEpoch() {
    TopicImage cached = image(1, 5, 5);
    BrokerInfo broker = new BrokerInfo(9, 0, new Address(9));
    assertThat(EpochCheck.follow(cached, 0, new PartitionError.LeaderHint(broker, 5)))
        .isSameAs(cached);
    assertThat(
            EpochCheck.follow(cached, 0, new PartitionError.LeaderHint(broker, 6))
                .partition(0)
                .leader())
        .isEqualTo(9);
  }

  private static TopicImage image(long id, int... epochs) {
    Config config = Config.cluster(new ClusterProfile(Version.latest(4, 3), Mode.KRAFT), Map.of());
    return new TopicImage(
        TOPIC,
        id,
        config,
        Arrays.stream(epochs)
            .mapToObj(epoch -> new PartitionState(1, epoch, epoch, List.of(1), List.of(1)))
            .toList());
  }
}
