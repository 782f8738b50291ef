package metasim.core.client.group;

import java.util.function.Supplier;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientProbe;
import metasim.core.kernel.Micros;
import metasim.core.metadata.ClusterImage;
import metasim.core.protocol.ClientFailure;
import org.jspecify.annotations.Nullable;

/** An application that does nothing but read, with a new consumer each time that it starts. */
public final class ConsumerApplication implements Client {
  private final ClientContext context;
  private final ConsumerGroup group;
  private final Supplier<ConsumerClient> library;
  private @Nullable ConsumerClient consumer;

  /** Rises whenever a consumer ends, which makes void what was planned for it. */
  private int consumersEnded;

  private boolean paused;

  public ConsumerApplication(
      ClientContext context, ConsumerGroup group, Supplier<ConsumerClient> library) {
    this.context = context;
    this.group = group;
    this.library = library;
    group.add(this);
  }

  @Override
  public void startWarm(ClusterImage image) {
    newConsumer().startWarm(image);
  }

  @Override
  public void start() {
    newConsumer().start();
  }

  @Override
  public void close() {
    closeConsumer();
    group.setWanted(context, false);
  }

  /** Its records go on waiting for the group, even if no member is left. */
  @Override
  public void kill() {
    if (consumer != null && !consumer.member().partitions().isEmpty()) {
      group.probe().memberDied();
    }
    closeConsumer();
  }

  @Override
  public void setPaused(boolean now) {
    if (now != paused && consumer != null && consumer.member() instanceof AbstractMember member) {
      member.setPaused(now);
    }
    paused = now;
  }

  /** Null while the application is stopped or paused. */
  public @Nullable ConsumerClient consumer() {
    return paused ? null : consumer;
  }

  /** Null while the application is stopped. */
  @Nullable GroupMember member() {
    return consumer == null ? null : consumer.member();
  }

  ClientProbe probe() {
    return context.probe();
  }

  public ConsumerGroup group() {
    return group;
  }

  @Override
  public void reportPending() {
    group.reportPending();
  }

  @Override
  public void checkInvariants() {
    if (consumer != null) {
      consumer.checkInvariants();
    }
    if (context.index() == 0) {
      group.checkOwners();
    }
  }

  /** See {@link GroupMember#crash}. Its records count as waiting for as long as it is down. */
  void crash(long restartAfterUs) {
    after(
        0,
        () -> {
          context.probe().error(ClientFailure.CONSUMER_CRASHED);
          context.emit(() -> new ClientEvent.Crashed(restartAfterUs));
          closeConsumer();
          if (restartAfterUs < Micros.NEVER) {
            after(restartAfterUs, this::start);
          }
        });
  }

  private void after(long delayUs, Runnable action) {
    int ended = consumersEnded;
    context
        .clock()
        .after(
            delayUs,
            () -> {
              if (consumersEnded == ended) {
                action.run();
              }
            });
  }

  private ConsumerClient newConsumer() {
    group.setWanted(context, true);
    consumer = library.get();
    return consumer;
  }

  private void closeConsumer() {
    consumersEnded++;
    if (consumer != null) {
      consumer.close();
    }
    consumer = null;
  }
}
