package metasim.core.client.java.consumer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.client.java.NetworkClient;
import metasim.core.client.java.NodeChannel;
import metasim.core.event.DisconnectReason;
import metasim.core.kernel.Micros;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import org.jspecify.annotations.Nullable;

/**
 * Holds each request until its node is ready, and fails it if the connect does, as
 * ConsumerNetworkClient does.
 */
final class Requests {
  private record Unsent(@Nullable NodeChannel node, Call call, long expiryUs) {}

  private final ClientContext context;
  private final NetworkClient client;
  private final long timeoutUs;
  private final Deque<Unsent> fresh = new ArrayDeque<>(4);

  /** Those that have had to wait, by node. Only the first of each is looked at, as in Kafka. */
  private final List<Deque<Unsent>> held = new ArrayList<>();

  private long nextLookUs;
  private int unanswered;

  Requests(ClientContext context, NetworkClient client, long timeoutUs) {
    this.context = context;
    this.client = client;
    this.timeoutUs = timeoutUs;
  }

  /** Whether the node's last connection failed and its reconnect backoff still runs. */
  static boolean isUnavailable(NodeChannel node) {
    return node.isDisconnected() && !node.canConnect();
  }

  <R extends Response> void send(
      @Nullable NodeChannel node,
      Request request,
      Class<R> type,
      Consumer<R> onResponse,
      Runnable onFailure) {
    send(node, request, timeoutUs, type, onResponse, onFailure);
  }

  /** Without a node, the request fails in the next flush. */
  <R extends Response> void send(
      @Nullable NodeChannel node,
      Request request,
      long requestTimeoutUs,
      Class<R> type,
      Consumer<R> onResponse,
      Runnable onFailure) {
    unanswered++;
    Call call =
        new Call(request, requestTimeoutUs) {
          @Override
          protected void onResponse(Response response) {
            unanswered--;
            onResponse.accept(type.cast(response));
          }

          @Override
          protected void onFailure(DisconnectReason loss) {
            unanswered--;
            onFailure.run();
          }
        };
    fresh.add(new Unsent(node, call, context.nowUs() + requestTimeoutUs));
  }

  boolean hasNoneInFlight() {
    int unsent = fresh.size();
    for (Deque<Unsent> queue : held) {
      unsent += queue.size();
    }
    return unanswered == unsent;
  }

  /** Sends what can be sent, and returns when to look again. */
  long flush() {
    nextLookUs = Micros.NEVER;
    int left = fresh.size();
    for (Deque<Unsent> queue : held) {
      while (!queue.isEmpty() && sendOrFail(queue.element())) {
        queue.remove();
      }
    }
    held.removeIf(Deque::isEmpty);
    for (; left > 0; left--) {
      Unsent request = fresh.remove();
      if (!sendOrFail(request)) {
        queueOf(request.node()).add(request);
      }
    }
    return nextLookUs;
  }

  /** Returns false if the request must wait. */
  private boolean sendOrFail(Unsent request) {
    NodeChannel node = request.node();
    if (node != null && client.ready(node)) {
      client.send(node, request.call());
    } else if (node == null || node.isDisconnected() || request.expiryUs() <= context.nowUs()) {
      request.call().fail(DisconnectReason.CLOSED);
      nextLookUs = context.nowUs();
    } else {
      nextLookUs = Math.min(nextLookUs, node.nextLookUs());
      return false;
    }
    return true;
  }

  private Deque<Unsent> queueOf(@Nullable NodeChannel node) {
    for (Deque<Unsent> queue : held) {
      if (queue.element().node() == node) {
        return queue;
      }
    }
    Deque<Unsent> queue = new ArrayDeque<>(2);
    held.add(queue);
    return queue;
  }
}
