package metasim.core.protocol;

import java.util.List;
import metasim.core.metadata.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Every partition without an error was written. */
public record ProduceResponse(List<PartitionError> refusals) implements Response {
  public static final ProduceResponse SUCCESS = new ProduceResponse(List.of());

  public @Nullable PartitionError refusalOf(TopicPartition partition) {
    return PartitionError.find(refusals, partition);
  }
}
