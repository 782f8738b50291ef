package metasim.core.cluster.control;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.cluster.node.Port;
import metasim.core.kernel.Micros;

/**
 * A broker's channel to the active controller, as in Kafka's NodeToControllerChannelManager. It
 * keeps using one controller's address until a request to it fails.
 */
public final class NodeToControllerChannel<C> {
  private static final long RETRY_US = 100 * Micros.MILLISECOND;

  private final Incarnation process;
  private final Supplier<Optional<Port<C>>> knownController;
  private final long timeoutUs;
  private final Link link;
  private Optional<Port<C>> address;

  public NodeToControllerChannel(
      Incarnation process, Supplier<Optional<Port<C>>> knownController, long timeoutUs) {
    this.process = process;
    this.knownController = knownController;
    this.timeoutUs = timeoutUs;
    this.link = new Link(process);
    this.address = Optional.empty();
  }

  /** Looks up the controller's address, unless the channel already has one. */
  public void connect() {
    if (address.isEmpty()) {
      address = knownController.get();
    }
  }

  /** Sends a request, again and again if need be, until it is answered or its time is up. */
  public <R> void send(Link.Request<C, R> request, Consumer<R> onAnswer, Runnable onTimeout) {
    attempt(process.nowUs() + timeoutUs, request, onAnswer, onTimeout);
  }

  private <R> void attempt(
      long deadlineUs, Link.Request<C, R> request, Consumer<R> onAnswer, Runnable onTimeout) {
    Runnable onFailure =
        () -> {
          address = Optional.empty();
          if (process.nowUs() >= deadlineUs) {
            onTimeout.run();
          } else {
            process
                .lifetime()
                .after(RETRY_US, () -> attempt(deadlineUs, request, onAnswer, onTimeout));
          }
        };
    connect();
    if (address.isPresent()) {
      link.call(address.get(), timeoutUs, request, onAnswer, onFailure);
    } else {
      onFailure.run();
    }
  }
}
