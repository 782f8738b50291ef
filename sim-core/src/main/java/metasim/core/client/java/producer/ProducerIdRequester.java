package metasim.core.client.java.producer;

import java.util.function.Consumer;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.client.java.NetworkClient;
import metasim.core.client.java.NetworkConfig;
import metasim.core.client.java.NodeChannel;
import metasim.core.kernel.Micros;
import metasim.core.protocol.InitProducerId;
import metasim.core.protocol.ProducerId;
import org.jspecify.annotations.Nullable;

/** Gets an idempotent producer its id, without which it sends no batch. Any broker will do. */
final class ProducerIdRequester {
  private final ClientContext context;
  private final NetworkConfig config;
  private final NetworkClient client;
  private final Consumer<ProducerId> onGranted;
  private @Nullable NodeChannel target;

  /** As in Sender.awaitNodeReady, it waits for one node for at most {@code request.timeout.ms}. */
  private long giveUpUs = Micros.NEVER;

  private boolean inFlight;
  private boolean hasId;
  private long retryUs;

  ProducerIdRequester(
      ClientContext context,
      NetworkConfig config,
      NetworkClient client,
      Consumer<ProducerId> onGranted) {
    this.onGranted = onGranted;
    this.context = context;
    this.config = config;
    this.client = client;
    // Chosen before the first poll chooses a node for metadata, so most producers open two
    // connections.
    target = client.leastLoadedNode();
  }

  boolean hasId() {
    return hasId;
  }

  /** Returns when to look again. */
  long pass() {
    if (inFlight || context.nowUs() < retryUs) {
      return inFlight ? Micros.NEVER : retryUs;
    }
    NodeChannel node = target == null ? client.leastLoadedNode() : target;
    boolean connectBegun = giveUpUs != Micros.NEVER;
    if (node == null || (connectBegun && node.isDisconnected()) || context.nowUs() >= giveUpUs) {
      backOff();
      return retryUs;
    }
    target = node;
    giveUpUs =
        Math.min(
            giveUpUs,
            Math.min(
                context.nowUs() + Math.max(config.requestTimeoutUs(), Micros.MILLISECOND),
                Micros.NEVER - 1));
    if (!client.ready(node)) {
      return Math.min(node.nextLookUs(), giveUpUs);
    }
    inFlight = true;
    client.send(
        node,
        Call.of(
            new InitProducerId(),
            config.requestTimeoutUs(),
            InitProducerId.Answer.class,
            this::onAnswer,
            unused -> backOff()));
    return Micros.NEVER;
  }

  private void onAnswer(InitProducerId.Answer answer) {
    ProducerId id = answer.id();
    if (id == null) {
      backOff();
    } else {
      hasId = true;
      onGranted.accept(id);
    }
  }

  private void backOff() {
    target = null;
    giveUpUs = Micros.NEVER;
    inFlight = false;
    retryUs = context.nowUs() + Micros.ofMillis(config.retryBackoff().initialMs());
  }
}
