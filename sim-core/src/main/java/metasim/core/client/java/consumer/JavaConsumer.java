package metasim.core.client.java.consumer;

import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.client.PartitionErrorLog;
import metasim.core.client.Surroundings;
import metasim.core.client.group.ConsumerApplication;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.ConsumerGroup;
import metasim.core.client.group.GroupMember;
import metasim.core.client.java.Metadata;
import metasim.core.client.java.NetworkClient;
import metasim.core.event.Trigger;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.GroupLog;
import metasim.core.scenario.FleetSpec;

/**
 * KafkaConsumer, under an application that calls {@code poll} again as soon as it returns. A pass
 * is one turn of the loop in {@code poll}: the group, the positions, then the fetches.
 */
public final class JavaConsumer implements ConsumerClient, NetworkClient.Owner {
  /** That of {@code close()} without an argument. */
  private static final long CLOSE_TIMEOUT_US = 30 * Micros.SECOND;

  private final Session session;
  private final Coordinator coordinator;
  private final GroupMember member;
  private final Positions positions;
  private final OffsetFetcher offsets;
  private final Fetcher fetcher;
  private final Heartbeats heartbeats;
  private final Commits commits;
  private final boolean hasPattern;
  private long pollEndUs;
  private long joinAtUs;
  private boolean preparingToJoin;
  private long closeAtUs = Micros.NEVER;

  private JavaConsumer(ClientContext context, ConsumerConfig config, ConsumerGroup group) {
    hasPattern = context.fleet().pattern() != null;
    Metadata metadata =
        new Metadata(
            context,
            config.network(),
            new Metadata.Interest(
                false,
                config.allowsAutoCreation(),
                hasPattern ? new HashSet<>(context.topics())::contains : null));
    NetworkClient client = new NetworkClient(context, config.network(), metadata, this);
    Requests requests = new Requests(context, client, config.network().requestTimeoutUs());
    session =
        new Session(
            context,
            config,
            group,
            metadata,
            client,
            requests,
            new PartitionErrorLog(context.probe()));
    coordinator = new Coordinator(session);
    member = new GroupMember(context, group, coordinator);
    positions = new Positions(session);
    offsets = new OffsetFetcher(session, member, positions);
    fetcher = new Fetcher(session, positions);
    heartbeats = new Heartbeats(session, coordinator, member);
    commits = new Commits(session, member, positions);
  }

  public static Function<ClientContext, Client> factory(
      FleetSpec fleet, Surroundings surroundings, GroupLog log) {
    ConsumerConfig config = ConsumerConfig.of(fleet, surroundings.model());
    ConsumerGroup group = new ConsumerGroup(surroundings, fleet, log, config.resetsToEarliest());
    return context ->
        new ConsumerApplication(group, () -> new JavaConsumer(context, config, group));
  }

  @Override
  public void startWarm(ClusterImage image) {
    ClientContext context = session.context();
    member.startWarm();
    member.groupTopics().forEach(session.metadata()::track);
    session.metadata().startWarm(image);
    positions.startWarm(member.partitions());
    for (BrokerInfo leader : positions.fetchableByLeader().keySet()) {
      session.client().startWarm(session.client().node(leader), leader);
    }
    session.group().initialCoordinator().ifPresent(coordinator::startWarm);
    RandomStream phases = context.random("consumer phases");
    heartbeats.restart(phases.nextDouble());
    commits.restart(phases.nextDouble());
    pollEndUs = (long) (phases.nextDouble() * session.config().pollTimeoutUs());
    session.client().poll();
  }

  @Override
  public void start() {
    session.client().bootstrap();
    if (!hasPattern) {
      session.context().topics().forEach(session.metadata()::track);
      member.subscribe(session.context().topics());
    }
    session.client().poll();
  }

  @Override
  public void close() {
    member.close();
    closeAtUs = session.nowUs();
    if (coordinator.isKnown()) {
      closeAtUs += CLOSE_TIMEOUT_US;
      commits.commit(() -> member.leave(() -> closeAtUs = session.nowUs()));
    }
    session.client().poll();
  }

  @Override
  public void checkInvariants() {
    session.client().checkInvariants();
    if (member.isJoining() && !positions.fetchableByLeader().isEmpty()) {
      throw new IllegalStateException(
          session.context().endpoint().name() + " fetches during a rebalance");
    }
  }

  @Override
  public void onMetadata() {
    positions.followMetadata();
    if (hasPattern) {
      member.subscribe(
          session.context().topics().stream()
              .filter(topic -> coordinator.partitionCount(topic) > 0)
              .toList());
    }
    member.checkMetadata();
    coordinator.onMetadata();
  }

  @Override
  public long pass() {
    Requests requests = session.requests();
    requests.flush();
    if (session.nowUs() >= closeAtUs) {
      session.client().close();
      return Micros.NEVER;
    }
    boolean askedBefore = session.metadata().isRefreshAsked();
    long nextUs = isClosing() ? closeAtUs : Math.min(heartbeats.pass(), poll());
    if (!askedBefore && session.metadata().isRefreshAsked()) {
      // The refresh leaves first, and so finds the connection that brought the refusal idle.
      return session.nowUs();
    }
    nextUs = Math.min(nextUs, requests.flush());
    boolean restless = requests.hasNoneInFlight() || !positions.unready().isEmpty();
    return restless
        ? Math.min(nextUs, session.nowUs() + session.config().retryBackoffUs())
        : nextUs;
  }

  private boolean isClosing() {
    return closeAtUs != Micros.NEVER;
  }

  /** Without a coordinator, a call spends its whole timeout searching, and then fetches once. */
  private long poll() {
    boolean hasCoordinator = coordinator.isKnown();
    boolean timedOut = session.nowUs() >= pollEndUs;
    long nextUs = Micros.NEVER;
    if (hasCoordinator) {
      nextUs = joinIfNeeded();
      offsets.pass();
    }
    if (hasCoordinator || timedOut) {
      boolean delivered = fetcher.deliver();
      fetcher.sendFetches();
      if (delivered) {
        commits.recordsDelivered();
      }
      if (delivered || timedOut) {
        pollEndUs = session.nowUs() + session.config().pollTimeoutUs();
        coordinator.endSearch();
      }
    }
    nextUs = Math.min(nextUs, hasCoordinator ? commits.pass() : coordinator.search());
    return Math.min(nextUs, pollEndUs);
  }

  private long joinIfNeeded() {
    if (!member.needsJoin() || preparingToJoin) {
      return Micros.NEVER;
    }
    if (session.nowUs() < joinAtUs) {
      return joinAtUs;
    }
    preparingToJoin = true;
    if (hasPattern) {
      session.metadata().requestUpdate(Trigger.START);
      coordinator.whenMetadataIsFresh(() -> commits.commit(this::join));
    } else {
      commits.commit(this::join);
    }
    return Micros.NEVER;
  }

  private void join() {
    preparingToJoin = false;
    if (isClosing()) {
      return;
    }
    positions.assign(List.of());
    member.join(
        error -> {
          if (error == ErrorCode.NONE) {
            positions.assign(member.partitions());
            heartbeats.restart(1);
            commits.restart(1);
          } else if (error.isCoordinatorGone() || error == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS) {
            joinAtUs = session.nowUs() + session.config().retryBackoffUs();
          }
        });
  }
}
