package metasim.core.client.librdkafka;

import java.util.function.Consumer;
import metasim.core.client.Call;
import metasim.core.client.Channel;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;

/** A call that can time out while its connection stays open. A late answer is then dropped. */
abstract class Exchange extends Call {
  private boolean over;

  Exchange(Request request, long timeoutUs) {
    super(request, timeoutUs);
  }

  static <R extends Response> Exchange of(
      Request request,
      long timeoutUs,
      Class<R> type,
      Consumer<R> onAnswer,
      Consumer<Channel.DisconnectReason> onLoss) {
    return new Exchange(request, timeoutUs) {
      @Override
      void answered(Response response) {
        onAnswer.accept(type.cast(response));
      }

      @Override
      void failed(Channel.DisconnectReason loss) {
        onLoss.accept(loss);
      }
    };
  }

  abstract void answered(Response response);

  abstract void failed(Channel.DisconnectReason loss);

  final boolean isOver() {
    return over;
  }

  @Override
  protected final void onResponse(Response response) {
    if (!over) {
      over = true;
      answered(response);
    }
  }

  @Override
  protected final void onFailure(Channel.DisconnectReason loss) {
    if (!over) {
      over = true;
      failed(loss);
    }
  }

  /** Kafka's name for what librdkafka calls _TIMED_OUT and _TRANSPORT. */
  static ErrorCode errorOf(Channel.DisconnectReason loss) {
    return loss == Channel.DisconnectReason.REQUEST_TIMEOUT
        ? ErrorCode.REQUEST_TIMED_OUT
        : ErrorCode.NETWORK_EXCEPTION;
  }
}
