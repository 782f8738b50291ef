package metasim.core.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Lifetime;
import metasim.core.kernel.Timer;
import metasim.core.network.Connection;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import org.jspecify.annotations.Nullable;

/**
 * The process of a client that the scenario kills or pauses. It is that client's clock, and all
 * that the network brings passes through it, so that no library has to know of either.
 */
final class ClientProcess implements Clock {
  private final Clock clock;
  private final List<Guard> guards = new ArrayList<>();
  private Lifetime life;
  private long pausedUntilUs;

  /** Stands between one connection and its channel. */
  private final class Guard implements Connection.Listener {
    final Channel channel;
    final Lifetime owner = life;
    @Nullable Connection connection;

    Guard(Channel channel) {
      this.channel = channel;
    }

    @Override
    public void onConnected() {
      tell(channel::onConnected);
    }

    @Override
    public void onResponse(Response response, ResponseHeader header) {
      tell(() -> channel.onResponse(response, header));
    }

    @Override
    public void onLost() {
      tell(channel::onLost);
    }

    @Override
    public void onTimedOut() {
      tell(channel::onTimedOut);
    }

    @Override
    public void onResumed() {
      tell(channel::onResumed);
    }

    boolean isOpen() {
      return channel.runsOver(connection);
    }

    private void tell(Runnable news) {
      owner.run(
          () -> {
            if (isOpen()) {
              news.run();
            }
          });
    }
  }

  ClientProcess(Clock clock) {
    this.clock = clock;
    life = new Lifetime(clock);
  }

  /** Opens a connection for the channel, through its client's process if that has one. */
  static Connection open(Channel channel, Function<Connection.Listener, Connection> connect) {
    if (!(channel.context().clock() instanceof ClientProcess process)) {
      return connect.apply(channel);
    }
    process.guards.removeIf(guard -> !guard.isOpen());
    Guard guard = process.new Guard(channel);
    process.guards.add(guard);
    guard.connection = connect.apply(guard);
    return guard.connection;
  }

  @Override
  public long nowUs() {
    return clock.nowUs();
  }

  @Override
  public void at(long timeUs, Runnable action) {
    life.at(timeUs, action);
  }

  @Override
  public Timer timer(Runnable action) {
    return life.timer(action);
  }

  boolean isPaused() {
    return !life.isRunning();
  }

  /** Of pauses that overlap, the one that ends last counts. */
  void pause(long lengthUs, Runnable onResumed) {
    Lifetime paused = life;
    paused.pause();
    pausedUntilUs = Math.max(pausedUntilUs, nowUs() + lengthUs);
    clock.after(
        lengthUs,
        () -> {
          if (paused == life && nowUs() >= pausedUntilUs) {
            resume(onResumed);
          }
        });
  }

  /** First runs {@code onResumed}, and then all that has fallen due. */
  void resume(Runnable onResumed) {
    if (isPaused()) {
      pausedUntilUs = 0;
      onResumed.run();
      life.resume();
    }
  }

  /** Nothing that {@code windUp} sends or plans takes place. The next process starts afresh. */
  void kill(Runnable windUp) {
    life.kill();
    closeConnections();
    windUp.run();
    closeConnections();
    guards.clear();
    pausedUntilUs = 0;
    life = new Lifetime(clock);
  }

  private void closeConnections() {
    guards.forEach(guard -> requireNonNull(guard.connection).close());
  }
}
