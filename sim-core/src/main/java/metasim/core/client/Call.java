package metasim.core.client;

import java.util.function.Consumer;
import metasim.core.event.DisconnectReason;
import metasim.core.network.Connection;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import org.jspecify.annotations.Nullable;

/**
 * One request on a {@link Channel}, and what to do when it ends. Exactly one of the three callbacks
 * runs.
 */
public abstract class Call {
  private final Request request;
  private final long timeoutUs;
  long sentUs;

  /** Null until it is sent. */
  @Nullable Connection connection;

  @Nullable Call next;

  /** It has been answered or has failed. A call that is over ignores a late answer. */
  boolean over;

  protected Call(Request request, long timeoutUs) {
    this.request = request;
    this.timeoutUs = timeoutUs;
  }

  public static <R extends Response> Call of(
      Request request,
      long timeoutUs,
      Class<R> type,
      Consumer<R> onResponse,
      Consumer<DisconnectReason> onFailure) {
    return new Call(request, timeoutUs) {
      @Override
      protected void onResponse(Response response) {
        onResponse.accept(type.cast(response));
      }

      @Override
      protected void onFailure(DisconnectReason loss) {
        onFailure.accept(loss);
      }
    };
  }

  public final Request request() {
    return request;
  }

  /** The channel does not watch this: when a late call is noticed is each library's policy. */
  public final long deadlineUs() {
    return lastSentUs() + timeoutUs;
  }

  /** Later than it was written if it stands for its repeats, as an empty Fetch does in a lull. */
  final long lastSentUs() {
    return connection == null ? sentUs : Math.max(sentUs, connection.repeatedUs());
  }

  /** Gives the call up, whether it was sent or not. Its connection may stay open. */
  public final void fail(DisconnectReason reason) {
    if (!over) {
      over = true;
      onFailure(reason);
    }
  }

  final void answer(Response response) {
    if (!over) {
      over = true;
      onResponse(response);
    }
  }

  protected abstract void onResponse(Response response);

  /** The connection ended, or the client gave up, before the answer came. */
  protected abstract void onFailure(DisconnectReason loss);

  /** The request has been written, and has no answer. */
  protected void onWritten() {}
}
