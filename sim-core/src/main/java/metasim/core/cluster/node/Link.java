package metasim.core.cluster.node;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import metasim.core.network.Host;
import metasim.core.network.Retransmission;
import org.jspecify.annotations.Nullable;

/**
 * A server's connection to another, with one request at a time. A request to a dead peer fails at
 * once. One to a paused or unreachable peer fails only when it times out.
 */
public final class Link {
  /** The server's side of a request. It passes its response to {@code reply}, at once or later. */
  public interface Request<S, R> {
    void handle(S service, Reply<R> reply);
  }

  private final Incarnation caller;
  private final Alarm timeout;
  private @Nullable Call<?> current;

  /** A call that has failed takes its connection with it, so the next one begins with a SYN. */
  private Retransmission nextRequest = Retransmission.DATA;

  public Link(Incarnation caller) {
    this.caller = caller;
    this.timeout = new Alarm(caller.lifetime(), this::onTimeout);
  }

  /** Sends a request, in place of any that is under way. */
  public <S, R> void call(
      Port<S> port,
      long timeoutUs,
      Request<S, R> request,
      Consumer<R> onAnswer,
      Runnable onFailure) {
    abandon();
    Call<R> call = new Call<>(port, onAnswer, onFailure);
    current = call;
    timeout.setAfter(timeoutUs);
    call.send(
        nextRequest,
        caller.host(),
        port.host(),
        () -> port.accept(call, service -> request.handle(service, call)));
  }

  /** Closes the connection, so that the request under way neither succeeds nor fails. */
  public void abandon() {
    if (current != null) {
      current.port.forget(current);
      current = null;
      timeout.cancel();
    }
  }

  private void onTimeout() {
    Call<?> call = requireNonNull(current);
    call.end(call::reportFailure);
  }

  /** One request. */
  final class Call<R> implements Reply<R> {
    private final Port<?> port;
    private final Consumer<R> onAnswer;
    private final Runnable onFailure;

    private Call(Port<?> port, Consumer<R> onAnswer, Runnable onFailure) {
      this.port = port;
      this.onAnswer = onAnswer;
      this.onFailure = onFailure;
    }

    @Override
    public void accept(R answer) {
      finish(
          () -> {
            nextRequest = Retransmission.DATA;
            onAnswer.accept(answer);
          });
    }

    @Override
    public boolean isAwaited() {
      return current == this && !caller.lifetime().isDead();
    }

    void fail() {
      finish(this::reportFailure);
    }

    private void reportFailure() {
      nextRequest = Retransmission.SYN;
      onFailure.run();
    }

    private void finish(Runnable outcome) {
      port.forget(this);
      send(
          Retransmission.DATA,
          port.host(),
          caller.host(),
          () -> caller.lifetime().run(() -> end(outcome)));
    }

    private void send(Retransmission attempts, Host from, Host to, Runnable arrival) {
      caller.network().transmitWhile(this::isAwaited, attempts, from, to, caller.random(), arrival);
    }

    private void end(Runnable outcome) {
      if (current == this) {
        abandon();
        outcome.run();
      }
    }
  }
}
