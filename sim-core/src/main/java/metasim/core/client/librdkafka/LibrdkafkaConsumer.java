package metasim.core.client.librdkafka;

import java.util.List;
import java.util.function.Function;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.client.group.ConsumerApplication;
import metasim.core.client.group.ConsumerClient;
import metasim.core.client.group.ConsumerGroup;
import metasim.core.client.group.Cursor;
import metasim.core.client.group.GroupMember;
import metasim.core.client.group.Processor;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.kernel.Timer;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.scenario.FleetSpec;
import org.jspecify.annotations.Nullable;

/** librdkafka's consumer. Its broker threads go on fetching while the coordinator is away. */
public final class LibrdkafkaConsumer implements ConsumerClient, Handle.Owner, Processor.Owner {
  private final ConsumerConfig config;
  private final ConsumerGroup group;
  private final Handle handle;
  private final Coordinator coordinator;
  private final GroupMember member;
  private final Fetcher fetcher;
  private final Commits commits;
  private final Processor processor;
  private final MainThread thread;
  private final Timer wakeUp;
  private final GroupLoop loop;

  private boolean closing;

  private LibrdkafkaConsumer(ClientContext context, ConsumerConfig config, ConsumerGroup group) {
    this.config = config;
    this.group = group;
    handle = new Handle(context, config.handle, this);
    thread = new MainThread(handle);

    processor = new Processor(context, group, config.polling, this);
    fetcher = new Fetcher(handle, config, group, processor, this::onReturned);
    coordinator = new Coordinator(fetcher, thread);
    member = GroupMember.of(context, group, coordinator);
    commits = new Commits(fetcher, coordinator, member, this::serveSoon);
    wakeUp = context.clock().timer(this::serve);
    loop = new GroupLoop(fetcher, coordinator, member, commits, thread, wakeUp);
  }

  public static Function<ClientContext, Client> factory(FleetSpec fleet, ConsumerGroup group) {
    ConsumerConfig config = new ConsumerConfig(fleet);
    if (config.resetsToEarliest) {
      group.openLog();
    }
    return context ->
        new ConsumerApplication(
            context, group, () -> new LibrdkafkaConsumer(context, config, group));
  }

  @Override
  public void startWarm(ClusterImage image) {
    member.startWarm();
    member.groupTopics().forEach(handle.metadata::known);
    handle.startWarm(image);
    fetcher.startWarm(member.partitions());

    handle.brokers.openAnyWarm();
    group.initialCoordinator().ifPresent(coordinator::startWarm);
    RandomStream phases = handle.context.random("consumer phases");
    loop.startWarm(phases.nextDouble());
    commits.start(phases.nextDouble());
    thread.restartPollCheck(phases.nextDouble());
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
    loop.close();
    processor.close();
    member.close();
    commits.stop();
    commits.commitAndWait(
        () -> member.leave(() -> handle.context.clock().after(0, this::shutDown)));
    fetcher.assign(List.of());
    serveSoon();
  }

  @Override
  public @Nullable Cursor promptCursor(TopicPartition partition, int leaderEpoch) {
    Position position = fetcher.position(partition);
    boolean prompt =
        position != null
            && position.leaderEpoch == leaderEpoch
            && member.isSteady()
            && !processor.isBehind()
            && fetcher.awaits(position);
    return prompt ? position : null;
  }

  @Override
  public @Nullable Cursor cursor(TopicPartition partition) {
    return fetcher.position(partition);
  }

  @Override
  public boolean isCoordinatedBy(int brokerId) {
    return coordinator.isAt(brokerId);
  }

  /** No record hastens its threads, but one can give it something to commit. */
  @Override
  public void onSkipped(boolean moved) {
    if (moved) {
      commits.onMoved();
    }
  }

  @Override
  public boolean autoCommits() {
    return config.commitIntervalUs != Micros.NEVER;
  }

  @Override
  public long sinceAutoCommitUs() {
    return commits.sinceAutoCommitUs();
  }

  @Override
  public GroupMember member() {
    return member;
  }

  @Override
  public void onMetadataChanged() {
    fetcher.followMetadata();
    serveSoon();
  }

  @Override
  public void onRegularRefresh() {
    loop.onRegularRefresh();
  }

  @Override
  public void onMetadataAnswer() {
    loop.onMetadataAnswer();
  }

  @Override
  public void onLinkChanged() {
    fetcher.onLinkChanged();
    serveSoon();
  }

  @Override
  public void onScan() {
    coordinator.scan();
  }

  @Override
  public void onProcessed() {
    commits.onMoved();
    if (!processor.isCommitting()) {
      commits.onProcessed();
      return;
    }
    commits.commitAndWait(
        () -> {
          processor.committed();
          onReturned();
        });
    if (!coordinator.isUp()) {
      serveSoon();
    }
  }

  /** The application gives up the partitions that it has to, and takes the next records. */
  @Override
  public void onReturned() {
    if (member.needsJoin() && !closing && !processor.isBusy()) {
      loop.revoke();
      serveSoon();
    }
    processor.pollAll();
    if (processor.isBusy() && !closing) {
      wakeUp.setNoLaterThan(thread.noticedUs(processor.overdueUs()));
    }
  }

  private void serveSoon() {
    wakeUp.setAfter(0);
  }

  private void serve() {
    if (closing && !commits.isAwaited()) {
      return;
    }
    coordinator.serve();
    if (!closing) {
      loop.serve(processor);
    }
    wakeUp.setNoLaterThan(commits.passAwaited());
    member.setSearching(
        !coordinator.isUp()
            && (member.needsJoin() || commits.isAwaited() || fetcher.needsCommitted()));
  }

  private void shutDown() {
    handle.close();
    coordinator.close();
  }
}
