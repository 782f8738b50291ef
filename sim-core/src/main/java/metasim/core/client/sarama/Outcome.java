package metasim.core.client.sarama;

import metasim.core.event.RecordFailure;
import org.jspecify.annotations.Nullable;

/** What follows a step that blocks. */
interface Outcome {
  /** Null is success. */
  void accept(@Nullable RecordFailure failure);
}
