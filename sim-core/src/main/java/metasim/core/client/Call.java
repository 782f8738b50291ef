package metasim.core.client;

import java.util.function.Consumer;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import org.jspecify.annotations.Nullable;

/**
 * One request on a {@link Channel}, and what to do when it ends. Exactly one of the three happens.
 */
public abstract class Call {
  private final Request request;
  private final long timeoutUs;
  long sentUs;
  @Nullable Call next;

  protected Call(Request request, long timeoutUs) {
    this.request = request;
    this.timeoutUs = timeoutUs;
  }

  /** A call whose failure needs no word on why. */
  public static <R extends Response> Call of(
      Request request, long timeoutUs, Class<R> type, Consumer<R> onResponse, Runnable onFailure) {
    return new Call(request, timeoutUs) {
      @Override
      protected void onResponse(Response response) {
        onResponse.accept(type.cast(response));
      }

      @Override
      protected void onFailure(Channel.DisconnectReason loss) {
        onFailure.run();
      }
    };
  }

  public final Request request() {
    return request;
  }

  public final long sentUs() {
    return sentUs;
  }

  /** The channel does not watch this: when a late call is noticed is each library's policy. */
  public final long deadlineUs() {
    return sentUs + timeoutUs;
  }

  protected abstract void onResponse(Response response);

  /** The connection went before the answer came. */
  protected abstract void onFailure(Channel.DisconnectReason loss);

  /** The request has been written, and has no answer. */
  protected void onWritten() {}
}
