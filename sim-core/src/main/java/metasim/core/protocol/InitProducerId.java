package metasim.core.protocol;

import org.jspecify.annotations.Nullable;

/** Asks any broker for the id of an idempotent producer. */
public record InitProducerId() implements Request {
  /** Without an id, the error is COORDINATOR_LOAD_IN_PROGRESS. */
  public record Answer(@Nullable ProducerId id) implements Response {}

  @Override
  public Api api() {
    return Api.INIT_PRODUCER_ID;
  }
}
