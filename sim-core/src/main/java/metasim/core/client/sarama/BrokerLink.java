package metasim.core.client.sarama;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import metasim.core.client.Call;
import metasim.core.client.Channel;
import metasim.core.client.ClientContext;
import metasim.core.event.DisconnectReason;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Address;
import metasim.core.metadata.TopicImage;
import metasim.core.protocol.Api;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import org.jspecify.annotations.Nullable;

/**
 * One {@code sarama.Broker}. A single lock guards it, and is held while it dials, while any request
 * but a Produce or a commit is out, while more than {@code Net.MaxOpenRequests} are, and while it
 * closes.
 *
 * <p>Nothing reads an idle socket, so a lost connection shows only when the next request fails.
 */
final class BrokerLink extends Channel {
  private final Brokers brokers;

  private @Nullable Deque<Runnable> waiters;
  private @Nullable BrokerProducer producer;
  private long readingSinceUs;
  private boolean heldForAnswer;
  private boolean closing;
  private boolean broken;

  BrokerLink(Brokers brokers, int brokerId, @Nullable Address address) {
    super(brokerId, address);
    this.brokers = brokers;
  }

  boolean leadsIn(TopicImage topic) {
    return address() != null && topic.hasLeader(brokerId());
  }

  /** The goroutine that produces to this broker; after a transport error, a new one. */
  BrokerProducer producer(SaramaProducer parent) {
    if (producer == null || producer.isAbandoned()) {
      producer = new BrokerProducer(parent, this);
    }
    return producer;
  }

  void startWarm() {
    if (!isReady()) {
      openWarm();
      brokers.onOpened(this);
    }
  }

  /** Dials at once, with no backoff, unless it takes itself to be open. */
  void open() {
    if (isDisconnected() && !broken) {
      whenUnlocked(this::dial);
    }
  }

  private void dial() {
    if (isDisconnected() && !broken && !brokers.isClosed()) {
      connect();
      brokers.onOpened(this);
      brokers.watch(deadlineUs());
    }
  }

  /** Closes once the requests that are out have ended. */
  void close() {
    whenUnlocked(
        () -> {
          broken = false;
          closing = isReady();
          finishClosing();
        });
  }

  boolean isLocked() {
    return heldForAnswer
        || closing
        || (isReady() ? inFlight() > brokers.config.openRequestsMax : !isDisconnected());
  }

  boolean isAwaited() {
    return waiters != null;
  }

  /** Go's mutex serves long waiters in order, so nobody overtakes them as it is released. */
  void whenUnlocked(Runnable action) {
    if (!isLocked() && waiters == null) {
      action.run();
      return;
    }
    if (waiters == null) {
      waiters = new ArrayDeque<>(4);
    }
    waiters.add(action);
    awaitAnswer();
  }

  /** Sends once it has the lock. After a failure, which may come at once, the link is closed. */
  <R extends Response> void call(
      Request request, Class<R> type, Consumer<R> onResponse, Runnable onFailure) {
    Runnable fail =
        () -> {
          close();
          onFailure.run();
        };
    whenUnlocked(
        () -> {
          if (isReady()) {
            write(request, type, onResponse, fail);
          } else {
            fail.run();
          }
        });
  }

  /** The link must be ready, and not locked. */
  <R extends Response> void write(
      Request request, Class<R> type, Consumer<R> onResponse, Runnable onFailure) {
    if (inFlight() == 0) {
      readingSinceUs = context().nowUs();
    }
    heldForAnswer =
        !(request instanceof ProduceRequest
            || (request.api() == Api.OFFSET_COMMIT
                && brokers.config.has(Trait.COMMITS_WITHOUT_LOCK)));
    send(
        Call.of(
            request, brokers.config.readTimeoutUs, type, onResponse, unused -> onFailure.run()));
    if (waiters != null) {
      awaitAnswer();
    }
    brokers.watch(deadlineUs());
  }

  /** Each read has a deadline of its own, from when the answer before it came. */
  long deadlineUs() {
    return switch (state()) {
      case DISCONNECTED -> Micros.NEVER;
      case CONNECTING -> stateSinceUs() + brokers.config.dialTimeoutUs;
      case CHECKING_API_VERSIONS -> stateSinceUs() + brokers.config.readTimeoutUs;
      case READY -> Math.max(callDeadlineUs(), readingSinceUs + brokers.config.readTimeoutUs);
    };
  }

  @Override
  protected ClientContext context() {
    return brokers.context;
  }

  @Override
  protected void onHeader(ResponseHeader header) {
    readingSinceUs = context().nowUs();
    heldForAnswer &= inFlight() > 0;
  }

  @Override
  protected void onDisconnected(DisconnectReason loss, State before) {
    broken = before == State.READY && !closing;
    closing = false;
    heldForAnswer = false;
    brokers.onEnded(this);
  }

  @Override
  protected void afterNetworkEvent() {
    finishClosing();
    while (waiters != null && !isLocked()) {
      Runnable waiter = waiters.remove();
      if (waiters.isEmpty()) {
        waiters = null;
      }
      waiter.run();
    }
    brokers.watch(deadlineUs());
  }

  private void finishClosing() {
    if (closing && inFlight() == 0) {
      disconnect(DisconnectReason.CLOSED);
    }
  }
}
