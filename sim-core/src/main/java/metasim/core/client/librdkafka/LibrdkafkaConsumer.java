package metasim.core.client.librdkafka;

import java.util.List;
import java.util.function.Function;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.client.Surroundings;
import metasim.core.client.group.ConsumerApplication;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.ConsumerGroup;
import metasim.core.client.group.GroupMember;
import metasim.core.event.Reason;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.GroupLog;
import metasim.core.scenario.FleetSpec;

/**
 * librdkafka's consumer in a classic group, under an application that takes each record at once.
 * Its broker threads go on fetching while the coordinator is away. But unlike the Java consumer, it
 * gives its partitions up when its own session timeout passes.
 */
public final class LibrdkafkaConsumer implements ConsumerClient, Handle.Owner {
  private static final long JOIN_RETRY_US = Micros.SECOND;

  private final ConsumerConfig config;
  private final ConsumerGroup group;
  private final Handle handle;
  private final Coordinator coordinator;
  private final GroupMember member;
  private final Fetcher fetcher;
  private final Commits commits;
  private final Timer wakeUp;

  /** Those of its own topics, as of its first join or its last regular refresh. */
  private List<Integer> partitionCounts = List.of();

  private long joinAtUs;
  private long heartbeatAtUs;
  private long offsetFetchAtUs;
  private long sessionEndUs = Micros.NEVER;
  private boolean heartbeatOut;
  private boolean revoking;
  private boolean closing;

  private LibrdkafkaConsumer(ClientContext context, ConsumerConfig config, ConsumerGroup group) {
    this.config = config;
    this.group = group;
    handle = new Handle(context, config.handle, this);
    coordinator = new Coordinator(handle, config);
    member = new GroupMember(context, group, coordinator);
    fetcher = new Fetcher(handle, config, group, this::onRecords);
    commits = new Commits(fetcher, member, this::serveSoon);
    wakeUp = context.clock().timer(this::serve);
  }

  public static Function<ClientContext, Client> factory(
      FleetSpec fleet, Surroundings surroundings, GroupLog log) {
    ConsumerConfig config = new ConsumerConfig(fleet);
    ConsumerGroup group = new ConsumerGroup(surroundings, fleet, log, config.resetsToEarliest);
    return context ->
        new ConsumerApplication(group, () -> new LibrdkafkaConsumer(context, config, group));
  }

  @Override
  public void startWarm(ClusterImage image) {
    member.startWarm();
    member.groupTopics().forEach(handle.metadata::known);
    handle.startWarm(image);
    fetcher.startWarm(member.partitions());
    handle.brokers.openAnyWarm();
    group.initialCoordinator().ifPresent(coordinator::startWarm);
    partitionCounts = countPartitions();
    RandomStream phases = handle.context.random("consumer phases");
    heartbeatAtUs = (long) (phases.nextDouble() * config.heartbeatIntervalUs);
    sessionEndUs =
        Math.max(0, heartbeatAtUs - config.heartbeatIntervalUs + config.sessionTimeoutUs);
    commits.start(phases.nextDouble());
    serveSoon();
  }

  @Override
  public void start() {
    handle.start();
    commits.start(1);
    serveSoon();
  }

  @Override
  public void close() {
    closing = true;
    member.close();
    commits.stop();
    commits.commit(() -> member.leave(() -> handle.context.clock().after(0, this::shutDown)));
    fetcher.assign(List.of());
  }

  @Override
  public void checkInvariants() {
    if (member.isJoining() && !fetcher.isIdle()) {
      throw new IllegalStateException(
          handle.context.endpoint().name() + " fetches during a rebalance");
    }
  }

  @Override
  public void onMetadataChanged() {
    fetcher.followMetadata();
    serveSoon();
  }

  /** Every member, and not only the group's leader, rejoins when it finds its topics changed. */
  @Override
  public void onRegularRefresh() {
    if (!partitionCounts.equals(countPartitions())) {
      partitionCounts = countPartitions();
      member.requestRejoin(Reason.PARTITIONS_CHANGED);
      serveSoon();
    }
  }

  @Override
  public void onLinkChanged() {
    serveSoon();
  }

  @Override
  public void onScan() {
    coordinator.scan();
  }

  private void onRecords() {
    commits.onRecords();
  }

  private void serveSoon() {
    wakeUp.setAfter(0);
  }

  private void serve() {
    if (closing) {
      return;
    }
    coordinator.serve();
    if (sessionEndUs <= handle.nowUs()) {
      member.requestRejoin(Reason.SESSION_TIMEOUT);
    }
    if (member.needsJoin()) {
      rejoin();
    } else if (member.isMember()) {
      wakeUp.setNoLaterThan(sessionEndUs);
      if (coordinator.isUp()) {
        heartbeatIfDue();
        fetchCommittedIfDue();
      }
    }
  }

  private void rejoin() {
    sessionEndUs = Micros.NEVER;
    if (!fetcher.isIdle()) {
      revoking = true;
      commits.commit(
          () -> {
            revoking = false;
            serveSoon();
          });
      fetcher.assign(List.of());
    }
    if (revoking || !coordinator.isUp()) {
      return;
    }
    if (handle.nowUs() >= joinAtUs) {
      joinAtUs = handle.nowUs() + JOIN_RETRY_US;
      if (handle.metadata.coversSubscription()) {
        join();
      } else {
        handle.metadata.refreshSubscription(this::join);
      }
    }
    wakeUp.setNoLaterThan(joinAtUs);
  }

  /** It joins only once one of its topics exists. */
  private void join() {
    List<Topic> existing =
        handle.context.topics().stream()
            .filter(topic -> coordinator.partitionCount(topic) > 0)
            .toList();
    if (closing || !member.needsJoin() || (existing.isEmpty() && member.partitions().isEmpty())) {
      return;
    }
    if (partitionCounts.isEmpty()) {
      partitionCounts = countPartitions();
    }
    member.subscribe(handle.config.hasPattern ? existing : handle.context.topics());
    member.join(
        error -> {
          if (error == ErrorCode.NONE && !closing) {
            fetcher.assign(member.partitions());
            sessionEndUs = handle.nowUs() + config.sessionTimeoutUs;
          }
          if (error == ErrorCode.NONE || error == ErrorCode.UNKNOWN_MEMBER_ID) {
            joinAtUs = 0;
          }
          serveSoon();
        });
  }

  private void heartbeatIfDue() {
    if (heartbeatOut) {
      return;
    }
    if (heartbeatAtUs > handle.nowUs()) {
      wakeUp.setNoLaterThan(heartbeatAtUs);
      return;
    }
    heartbeatAtUs = handle.nowUs() + config.heartbeatIntervalUs;
    heartbeatOut = true;
    member.heartbeat(
        error -> {
          heartbeatOut = false;
          if (error == ErrorCode.NONE && sessionEndUs != Micros.NEVER) {
            sessionEndUs = handle.nowUs() + config.sessionTimeoutUs;
          }
          serveSoon();
        });
  }

  private void fetchCommittedIfDue() {
    if (offsetFetchAtUs > handle.nowUs()) {
      wakeUp.setNoLaterThan(offsetFetchAtUs);
      return;
    }
    List<TopicPartition> wanted = fetcher.withoutCommitted();
    if (wanted.isEmpty()) {
      return;
    }
    offsetFetchAtUs = Micros.NEVER;
    member.fetchCommitted(
        wanted,
        offsets -> {
          offsetFetchAtUs = 0;
          fetcher.startFrom(wanted, offsets);
          serveSoon();
        },
        error -> {
          offsetFetchAtUs =
              handle.nowUs() + handle.config.drawRetryBackoffUs(1, handle.context.jitter());
          serveSoon();
        });
  }

  private List<Integer> countPartitions() {
    return handle.context.topics().stream().map(coordinator::partitionCount).toList();
  }

  private void shutDown() {
    handle.close();
    coordinator.close();
  }
}
