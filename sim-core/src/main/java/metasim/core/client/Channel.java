package metasim.core.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientProbe;
import metasim.core.event.DisconnectReason;
import metasim.core.event.Peer;
import metasim.core.event.Reason;
import metasim.core.event.Trigger;
import metasim.core.event.WaitScope;
import metasim.core.kernel.Micros;
import metasim.core.metadata.Address;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.model.WaitReason;
import metasim.core.network.Connection;
import metasim.core.network.Host;
import metasim.core.network.Network;
import metasim.core.protocol.Api;
import metasim.core.protocol.ClientFailure;
import metasim.core.protocol.Handshake;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import org.jspecify.annotations.Nullable;

/**
 * A client's link to one broker, over one connection after another. It opens connections and
 * matches answers to calls; when to connect and how long to wait is for each library's subclass to
 * say.
 *
 * <ul>
 *   <li>DISCONNECTED to CONNECTING: {@link #connect}
 *   <li>CONNECTING to CHECKING_API_VERSIONS: TCP, TLS and SASL are done
 *   <li>CHECKING_API_VERSIONS to READY: the broker has answered
 *   <li>any to DISCONNECTED: {@link #disconnect}, or the broker's end is gone
 * </ul>
 */
public abstract class Channel implements Connection.Listener {
  /** As in Kafka's ConnectionState. */
  public enum State {
    DISCONNECTED,
    CONNECTING,
    CHECKING_API_VERSIONS,
    READY
  }

  /** Requests that are too frequent for a trace, or that have an event of their own. */
  private static final Set<Api> UNTRACED =
      EnumSet.of(
          Api.PRODUCE,
          Api.FETCH,
          Api.HEARTBEAT,
          Api.CONSUMER_GROUP_HEARTBEAT,
          Api.OFFSET_COMMIT,
          Api.METADATA);

  private int brokerId;
  private @Nullable Address address;
  private State state = State.DISCONNECTED;
  private long stateSinceUs = Micros.LONG_AGO;
  private @Nullable Connection connection;
  private @Nullable Call oldest;
  private @Nullable Call newest;
  private int inFlight;
  private int handshakesSent;

  /** A bootstrap server has no address: its name is looked up at each connect. */
  protected Channel(int brokerId, @Nullable Address address) {
    this.brokerId = brokerId;
    this.address = address;
  }

  /** A method and no field, as a large run has millions of channels. */
  protected abstract ClientContext context();

  /**
   * Looks the broker's name up for a connect. A library that has a cache of its own overrides it.
   */
  protected Host resolve() {
    Network network = context().surroundings().network();
    return address == null ? network.dns().resolve(brokerId) : network.host(address);
  }

  /** The channel has become READY. */
  protected void onReady() {}

  /** The channel has become DISCONNECTED. Its calls fail right after this. */
  protected abstract void onDisconnected(DisconnectReason loss, State before);

  /** An answer has come; its call is told right after this. */
  protected void onHeader(ResponseHeader header) {}

  /** Follows everything that the network brings, once the calls concerned have been told. */
  protected void afterNetworkEvent() {}

  /** The broker that the channel leads to. */
  public final int brokerId() {
    return brokerId;
  }

  public Peer peer() {
    return new Peer(brokerId, address == null ? Peer.Kind.BOOTSTRAP : Peer.Kind.LISTED);
  }

  /** Null for a bootstrap server. */
  public final @Nullable Address address() {
    return address;
  }

  /** Says where the next connection goes. One that is open stays. */
  public final void redirect(int newBrokerId, @Nullable Address newAddress) {
    brokerId = newBrokerId;
    address = newAddress;
  }

  public final State state() {
    return state;
  }

  public final long stateSinceUs() {
    return stateSinceUs;
  }

  public final boolean isReady() {
    return state == State.READY;
  }

  /** Whether it is READY, and its connection really works. Only fast-forward asks. */
  public final boolean isIntact() {
    return state == State.READY && requireNonNull(connection).isIntact();
  }

  /** The same, and the broker would read a further request at once. */
  public final boolean isFlowing() {
    return isIntact() && !requireNonNull(connection).isMuted();
  }

  /** Whether its one request stands for its own repeats, none of which would time out. */
  public final boolean isResting() {
    return inFlight == 1 && requireNonNull(connection).isResting();
  }

  public final boolean isDisconnected() {
    return state == State.DISCONNECTED;
  }

  public final int inFlight() {
    return inFlight;
  }

  /** The calls in flight that have not been given up, oldest first. */
  public final List<Call> openCalls() {
    List<Call> open = new ArrayList<>(0);
    for (Call call = oldest; call != null; call = call.next) {
      if (!call.over) {
        open.add(call);
      }
    }
    return open;
  }

  /** The earliest deadline of a call in flight, or {@link Micros#NEVER}. */
  public final long callDeadlineUs() {
    long deadlineUs = Micros.NEVER;
    for (Call call = oldest; call != null; call = call.next) {
      deadlineUs = Math.min(deadlineUs, call.deadlineUs());
    }
    return deadlineUs;
  }

  public final long lastTrafficUs() {
    return connection == null ? Micros.LONG_AGO : connection.lastTrafficUs();
  }

  /**
   * The next Fetch will differ from the one in flight, so a lull must not keep that one waiting.
   */
  public final void awaitAnswer() {
    if (connection != null) {
      connection.awaitAnswer();
    }
  }

  /** Counts as traffic, for requests that are skipped and not simulated. */
  public final void touch() {
    if (connection != null) {
      connection.touch();
    }
  }

  /** Makes the channel READY at once, on a connection that has been open since before the run. */
  public final void openWarm() {
    Network network = context().surroundings().network();
    connection =
        ClientProcess.open(
            this,
            listener ->
                network.connectWarm(context().endpoint(), requireNonNull(address), listener));
    state = State.READY;
  }

  /** Says for how long the warm connection has carried nothing. */
  public final void backdate(long idleUs) {
    requireNonNull(connection).backdate(idleUs);
  }

  public final void connect() {
    requireState(State.DISCONNECTED);
    context().probe().connectionAttempt();
    context().emit(() -> new ClientEvent.Connecting(peer()));
    Network network = context().surroundings().network();
    Host target = resolve();
    connection =
        ClientProcess.open(
            this, listener -> network.connect(context().endpoint(), target, listener));
    handshakesSent = 0;
    enter(State.CONNECTING);
    WaitReason reason =
        network.dns().isOutdated(target) ? WaitReason.OLD_ADDRESS : WaitReason.CONNECTING;
    context().probe().heldUp(WaitScope.BROKER, stateSinceUs, reason, brokerId);
  }

  public final void send(Call call) {
    requireState(State.READY);
    call.sentUs = context().nowUs();
    call.connection = connection;
    if (context().probe().isTraced()
        && !UNTRACED.contains(call.request().api())
        && !call.request().isRoutine()) {
      context().probe().emit(new ClientEvent.RequestSent(peer(), call.request()));
    }
    requireNonNull(connection).send(call.request());
    if (!call.request().expectsResponse()) {
      context().probe().requestEnded(brokerId, call.request(), call.sentUs, false);
      call.onWritten();
      return;
    }
    ChannelWaits.sent(context().probe(), brokerId, call);
    if (newest == null) {
      oldest = call;
    } else {
      newest.next = call;
    }
    newest = call;
    inFlight++;
  }

  /** Closes the connection, if there is one, and fails its calls. A timeout counts as an error. */
  public final void disconnect(DisconnectReason loss) {
    if (connection == null) {
      return;
    }
    if (loss == DisconnectReason.SETUP_TIMEOUT) {
      context().probe().error(ClientFailure.SETUP_TIMEOUT);
    } else if (loss == DisconnectReason.REQUEST_TIMEOUT) {
      context().probe().error(ClientFailure.REQUEST_TIMEOUT);
    }
    context().emit(() -> new ClientEvent.Disconnected(peer(), loss));
    reportWaits(loss);
    connection.close();
    connection = null;
    Call failed = oldest;
    oldest = null;
    newest = null;
    inFlight = 0;
    State before = state;
    enter(State.DISCONNECTED);
    onDisconnected(loss, before);
    for (; failed != null; failed = failed.next) {
      failed.fail(loss);
    }
  }

  /** The connect, a handshake or a call has passed its deadline. */
  public final void timeOut() {
    disconnect(
        state == State.CONNECTING
            ? DisconnectReason.SETUP_TIMEOUT
            : DisconnectReason.REQUEST_TIMEOUT);
    afterNetworkEvent();
  }

  /** Counts and traces a MetadataRequest that is about to be sent on this channel. */
  public final void reportRefresh(MetadataRequest request, Trigger trigger, @Nullable Reason why) {
    context().probe().metadataRequest(trigger);
    context()
        .emit(() -> new ClientEvent.MetadataRequested(peer(), request, trigger, why, inFlight));
  }

  /** Traces what this channel's answer did to the client's image of one topic. */
  public final void reportAnswer(
      MetadataResponse answer,
      Topic topic,
      @Nullable TopicImage before,
      @Nullable TopicImage after) {
    context().emit(() -> new ClientEvent.MetadataReceived(peer(), topic, answer, before, after));
  }

  @Override
  public final void onConnected() {
    continueOpening();
    afterNetworkEvent();
  }

  @Override
  public final void onResponse(Response response, ResponseHeader header) {
    if (state == State.READY) {
      Call call = requireNonNull(oldest, "an answer came without a request");
      oldest = call.next;
      newest = oldest == null ? null : newest;
      inFlight--;
      ChannelWaits.answered(context().probe(), brokerId, call, response, context().nowUs());
      context().probe().requestEnded(brokerId, call.request(), call.sentUs, false);
      onHeader(header);
      call.answer(response);
    } else if (response == Handshake.SASL_FAILED) {
      context().probe().error(ClientFailure.AUTHENTICATION_FAILED);
      disconnect(DisconnectReason.AUTHENTICATION_FAILED);
    } else {
      continueOpening();
    }
    afterNetworkEvent();
  }

  @Override
  public final void onLost() {
    disconnect(
        handshakesSent == 0 && state == State.CONNECTING
            ? DisconnectReason.REFUSED
            : DisconnectReason.RESET);
    afterNetworkEvent();
  }

  @Override
  public final void onTimedOut() {
    disconnect(state == State.CONNECTING ? DisconnectReason.SETUP_TIMEOUT : DisconnectReason.RESET);
    afterNetworkEvent();
  }

  final boolean runsOver(@Nullable Connection other) {
    return connection == other;
  }

  private void reportWaits(DisconnectReason loss) {
    ClientProbe probe = context().probe();
    long nowUs = context().nowUs();
    for (Call call = oldest; call != null; call = call.next) {
      probe.requestEnded(brokerId, call.request(), call.sentUs, true);
    }
    openCalls()
        .forEach(call -> ChannelWaits.ended(probe, brokerId, call, WaitReason.UNANSWERED, nowUs));
    if (loss == DisconnectReason.CLOSED || loss == DisconnectReason.IDLE) {
      probe.released(WaitScope.BROKER, brokerId);
    } else {
      boolean turnedAway = loss == DisconnectReason.AUTHENTICATION_FAILED;
      probe.heldUp(
          WaitScope.BROKER,
          nowUs,
          turnedAway ? WaitReason.TOO_MANY_CONNECTS : WaitReason.RECONNECT_BACKOFF,
          brokerId);
    }
  }

  private void continueOpening() {
    List<Handshake> opening = context().opening();
    if (handshakesSent == opening.size()) {
      enter(State.READY);
      context().emit(() -> new ClientEvent.Connected(peer()));
      context().probe().released(WaitScope.BROKER, brokerId);
      onReady();
      return;
    }
    Handshake step = opening.get(handshakesSent++);
    if (step == Handshake.API_VERSIONS) {
      enter(State.CHECKING_API_VERSIONS);
    }
    requireNonNull(connection).send(step);
  }

  private void enter(State next) {
    state = next;
    stateSinceUs = context().nowUs();
  }

  private void requireState(State expected) {
    if (state != expected) {
      throw new IllegalStateException(peer() + " is " + state + ", not " + expected);
    }
  }
}
