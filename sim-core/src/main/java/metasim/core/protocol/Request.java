package metasim.core.protocol;

/**
 * A message from a client. Each has one {@link Response}, but for a Produce with {@code acks=0}.
 */
public sealed interface Request
    permits Handshake,
        MetadataRequest,
        InitProducerId,
        ProduceRequest,
        FetchRequest,
        OffsetsRequest,
        GroupRequest {
  Api api();

  default boolean expectsResponse() {
    return true;
  }
}
