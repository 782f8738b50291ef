package metasim.core.client.java;

import java.util.List;
import java.util.LongSummaryStatistics;
import metasim.core.client.Call;
import metasim.core.client.ClientContext;
import metasim.core.event.DisconnectReason;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.metadata.BrokerInfo;
import org.jspecify.annotations.Nullable;

/**
 * A Java client's I/O loop. The real one sleeps in {@code poll} until the network, the application
 * or a timeout wakes it; here each of those calls {@link #poll}.
 *
 * <p>As in the real one, a timeout is noticed only by the next poll, and no poll is cut short for
 * it. A quiet client is therefore late by up to {@code request.timeout.ms}.
 */
public final class NetworkClient {
  /** The real clock's step. It also keeps a backoff of 0 from stopping time. */
  private static final long WAIT_US_MIN = Micros.MILLISECOND;

  /** The producer or consumer whose requests this client carries. */
  public interface Owner {
    /**
     * Sends what can be sent. Returns when to look again if nothing happens, or {@link
     * Micros#NEVER}.
     */
    long pass();

    /** An answer has come from the broker, or its connection has changed. A pass follows. */
    default void onNodeChanged(int brokerId) {}

    /** A broker has failed its authentication. A pass follows. */
    default void onAuthenticationFailed() {}

    /** A refresh has succeeded. A pass follows. */
    void onMetadata();
  }

  private final ClientContext context;
  private final NetworkConfig config;
  private final Metadata metadata;
  private final Owner owner;
  private final Nodes nodes;
  private final MetadataUpdater updater;

  // Two timers, since one that swung between near and far would leave a queue entry for each
  // record.
  private final Timer nearPoll;
  private final Timer quietPoll;

  /** No channel is overdue before this, so most polls need not look at any. */
  private long nextDeadlineUs = Micros.NEVER;

  /** Until then, no request can be near its timeout. */
  private long soundUntilUs;

  private long askedPollUs;
  private boolean closed;

  public NetworkClient(
      ClientContext context, NetworkConfig config, Metadata metadata, Owner owner) {
    this.context = context;
    this.config = config;
    this.metadata = metadata;
    this.owner = owner;
    nodes = new Nodes(this, metadata);
    updater = new MetadataUpdater(this, metadata, nodes);
    Runnable poll = this::poll;
    nearPoll = context.clock().timer(poll);
    quietPoll = context.clock().timer(poll);
  }

  /** Starts cold. The first poll is left to the owner. */
  public void bootstrap() {
    metadata.bootstrap();
  }

  /** Gives the node a connection that has been open since before the run. */
  public void startWarm(NodeChannel node, BrokerInfo broker) {
    startWarm(node, broker, 0);
  }

  /** The same, for one that has been idle for so long. */
  public void startWarm(NodeChannel node, BrokerInfo broker, long idleUs) {
    if (node.isDisconnected()) {
      node.openWarm();
      node.backdate(idleUs);
      nodes.noteWarm(node, broker);
      noteDeadline(config.maxIdleUs() - idleUs);
    }
  }

  /** The same for connections that no idle limit will close before the run ends. */
  public void openLasting(List<BrokerInfo> brokers) {
    nodes.openLatent(brokers);
  }

  public NodeChannel node(BrokerInfo broker) {
    return nodes.of(broker);
  }

  /** Whether the broker would get and read a request at once. Only fast-forward asks. */
  public boolean flowsTo(BrokerInfo broker) {
    if (!nodes.isReady(broker) || updater.holdsUpTraffic()) {
      return false;
    }
    NodeChannel node = nodes.made(broker);
    return node == null || (node.isFlowing() && !node.isNearlyIdle());
  }

  /** Whether the broker has at most one request, a Fetch, with nothing waiting behind it. */
  public boolean onlyFetchesFrom(BrokerInfo broker) {
    NodeChannel node = nodes.made(broker);
    return node != null && node.inFlight() <= 1 && node.isIntact() && !updater.holdsUpTraffic();
  }

  /** A record for the broker is skipped. Returns whether it would have begun a request. */
  public boolean noteSkipped(BrokerInfo broker, long lingerUs) {
    NodeChannel node = nodes.made(broker);
    return node == null || node.noteSkipped(lingerUs);
  }

  /** Whether a poll now could send a refresh, or notice a timeout, sooner than its timers would. */
  public boolean wouldGainByPoll() {
    return (metadata.isRefreshAsked()
            && !updater.isInFlight()
            && metadata.schedule().mayBeAllowed())
        || context.nowUs() >= nextDeadlineUs;
  }

  /** A second connection to the broker with a backoff of its own, as a group coordinator gets. */
  public NodeChannel dedicatedNode(BrokerInfo broker) {
    return nodes.dedicatedTo(broker);
  }

  public @Nullable NodeChannel leastLoadedNode() {
    return nodes.leastLoaded();
  }

  /**
   * Whether a request may be sent to the node now. If not, starts to connect if that is allowed.
   */
  public boolean ready(NodeChannel node) {
    if (node.canConnect()) {
      node.open();
    }
    return node.isSendable() && !updater.holdsUpTraffic();
  }

  public void send(NodeChannel node, Call call) {
    node.send(call);
    noteDeadline(call.deadlineUs());
  }

  /**
   * The first timeout of a request that has waited for longer than that. Only fast-forward asks.
   */
  public long hungUntilUs(long healthyWaitUs) {
    long nowUs = context.nowUs();
    if (nowUs < soundUntilUs) {
      return Micros.NEVER;
    }
    LongSummaryStatistics deadlinesUs = new LongSummaryStatistics();
    nodes.forEach(node -> deadlinesUs.accept(node.callDeadlineUs()));
    long graceUs = config.requestTimeoutUs() - healthyWaitUs;
    if (deadlinesUs.getMin() < nowUs + graceUs) {
      return deadlinesUs.getMin();
    }
    soundUntilUs = nowUs + graceUs / 2;
    return Micros.NEVER;
  }

  /** No timeout is reached before this. */
  public long nextDeadlineUs() {
    return nextDeadlineUs;
  }

  public boolean isRefreshing() {
    return updater.isInFlight() || metadata.isRefreshAsked();
  }

  /** Must not be called from inside a pass or a call's callback: a poll follows those anyway. */
  public void poll() {
    long nowUs = context.nowUs();
    if (nowUs >= nextDeadlineUs && !closed) {
      closeOverdueChannels();
    }
    if (closed) {
      return;
    }
    long refreshUs = updater.maybeUpdate();
    boolean askedBefore = metadata.isRefreshAsked();
    long passUs = owner.pass();
    if (closed) {
      return;
    }
    if (!askedBefore && metadata.isRefreshAsked()) {
      refreshUs = updater.maybeUpdate();
    }
    sleepUntil(Math.min(refreshUs, passUs));
  }

  public void close() {
    closed = true;
    nearPoll.cancel();
    quietPoll.cancel();
    nodes.forEach(node -> node.disconnect(DisconnectReason.CLOSED));
  }

  public boolean isClosed() {
    return closed;
  }

  public void checkInvariants() {
    nodes.forEach(
        node -> {
          if (node.inFlight() > config.maxInFlight()) {
            throw new IllegalStateException(
                context.endpoint().name() + " has too many requests in flight to " + node.peer());
          }
        });
  }

  ClientContext context() {
    return context;
  }

  NetworkConfig config() {
    return config;
  }

  Owner owner() {
    return owner;
  }

  Nodes nodes() {
    return nodes;
  }

  MetadataUpdater updater() {
    return updater;
  }

  void noteDeadline(long deadlineUs) {
    nextDeadlineUs = Math.min(nextDeadlineUs, deadlineUs);
  }

  /** Something that is not simulated would make it poll by then. */
  public void pollBy(long timeUs) {
    long nowUs = context.nowUs();
    askedPollUs = askedPollUs > nowUs ? Math.min(askedPollUs, timeUs) : timeUs;
    quietPoll.setNoLaterThan(Math.max(nowUs, timeUs));
  }

  private void closeOverdueChannels() {
    nextDeadlineUs = Micros.NEVER;
    nodes.forEach(
        node -> {
          node.closeIfOverdue();
          noteDeadline(node.deadlineUs());
        });
  }

  /** As each poll does. */
  public void restartQuietPoll() {
    restartQuietPoll(context.nowUs());
  }

  /** Leaves out the quiet polls before that time, which would find nothing. Returns the next. */
  private long restartQuietPoll(long earliestUs) {
    long nowUs = context.nowUs();
    long periodUs = Math.max(config.requestTimeoutUs(), WAIT_US_MIN);
    long quietUs = Micros.lastInPhase(nowUs, periodUs, Math.max(nowUs, earliestUs - 1)) + periodUs;
    quietUs = Math.min(quietUs, updater.nextExpiryUs());
    quietUs = askedPollUs > nowUs ? Math.min(quietUs, askedPollUs) : quietUs;
    quietPoll.setAt(quietUs);
    return quietUs;
  }

  private void sleepUntil(long wantedUs) {
    long nowUs = context.nowUs();
    long quietUs = restartQuietPoll(isRefreshing() ? nowUs : Math.min(wantedUs, nextDeadlineUs));
    long nearUs = wantedUs > nowUs ? wantedUs : nowUs + WAIT_US_MIN;
    if (nearUs >= quietUs) {
      nearPoll.cancel();
    } else if (nearUs != nearPoll.dueUs()) {
      nearPoll.setAt(nearUs);
    }
  }
}
