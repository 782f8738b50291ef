package metasim.core.cluster.node;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import metasim.core.event.AvailabilityEvent.ProcessChanged;
import metasim.core.event.AvailabilityEvent.ProcessState;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Lifetime;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.model.ControlModel;
import metasim.core.model.Parameter;
import metasim.core.network.Host;
import metasim.core.network.Network;
import org.jspecify.annotations.Nullable;

/** One run of a node's process, from its start to its death. A restart makes a new incarnation. */
public final class Incarnation {
  private final World world;
  private final Node node;
  private final Host host;
  private final int number;
  private final boolean followsCleanExit;
  private final Lifetime lifetime;
  private final RandomStream random;
  private final ApplyGate gate;
  private final List<Runnable> afterDeath = new ArrayList<>();
  Runnable speedListener = () -> {};
  private @Nullable Program program;
  private int pauses;
  private boolean stopping;
  private boolean exitedCleanly;

  Incarnation(World world, Node node, int number, boolean followsCleanExit) {
    this.world = world;
    this.node = node;
    this.host = node.host();
    this.number = number;
    this.followsCleanExit = followsCleanExit;
    this.lifetime = new Lifetime(world.clock());
    this.random = world.random(node.name(), "control").child(number);
    this.gate = new ApplyGate(node, lifetime, world.model().get(ControlModel.PUSH_METADATA));
  }

  Network network() {
    return world.network();
  }

  public Node node() {
    return node;
  }

  public Host host() {
    return host;
  }

  /** How many processes the node had before this one. */
  public int number() {
    return number;
  }

  public boolean followsCleanExit() {
    return followsCleanExit;
  }

  public Lifetime lifetime() {
    return lifetime;
  }

  public long nowUs() {
    return lifetime.nowUs();
  }

  public RandomStream random() {
    return random;
  }

  public ApplyGate gate() {
    return gate;
  }

  /** Empty while the process is starting up, once it is dead, or if it runs another program. */
  public <P extends Program> Optional<P> program(Class<P> type) {
    return Optional.ofNullable(program).filter(type::isInstance).map(type::cast);
  }

  /** Sends one message to another server. It is lost if the link is cut. */
  public void transmit(Host to, Runnable arrival) {
    world.network().transmit(host, to, random, arrival);
  }

  /** The listener is called after each pause, resumption and change of the node's slowdown. */
  public void onSpeedChange(Runnable listener) {
    speedListener = listener;
  }

  /** Draws how long a piece of work takes on this node, with {@code extraUs} more of it. */
  public long workUs(Parameter<Delay> cost, double extraUs) {
    return workUs(world.sampler(cost).sampleUs(random) + extraUs);
  }

  /** How long {@code count} pieces of work take on this node. */
  public long workUs(double count, Parameter<Duration> each) {
    return workUs(count * world.model().micros(each));
  }

  private long workUs(double healthyUs) {
    return Math.min(Math.round(healthyUs * node.slowdown()), Micros.NEVER);
  }

  /** When a piece of work ends, on a thread or disk that is busy until {@code freeUs}. */
  public long finishUs(long freeUs, long workUs) {
    return Math.min(Math.max(freeUs, nowUs()) + workUs, Micros.NEVER);
  }

  /**
   * For a warm start: how far into its period a repeating task is at time 0. It is random, so that
   * nodes are not in step.
   */
  public long phaseUs(String purpose, long periodUs) {
    return (long) (world.random(node.name(), purpose).nextDouble() * periodUs);
  }

  public void emit(SimEvent.Detail detail) {
    world.events().emit(node.name(), detail);
  }

  public void run(Program started) {
    program = started;
  }

  public boolean isUp() {
    return program != null && !stopping && program.isUp();
  }

  public boolean isStopping() {
    return stopping;
  }

  /** Whether it runs at full speed and has nothing to catch up on. */
  public boolean isCaughtUp() {
    return program != null && lifetime.isRunning() && node.slowdown() == 1 && program.isCaughtUp();
  }

  /** Returns what ends the pause. The process runs again when all its pauses have ended. */
  public Runnable pause() {
    pauses++;
    lifetime.pause();
    node.emit(new ProcessChanged(ProcessState.PAUSED));
    speedListener.run();
    return () -> {
      if (--pauses == 0 && !lifetime.isDead()) {
        node.emit(new ProcessChanged(ProcessState.RESUMED));
        lifetime.resume();
        speedListener.run();
      }
    };
  }

  /** Asks the process to stop. If it is paused, it sees the signal on resuming. */
  public void shutDown() {
    if (!stopping) {
      stopping = true;
      lifetime.run(this::beginShutdown);
    }
  }

  /** The process ends by itself, with its logs closed. */
  public void exit() {
    exitedCleanly = true;
    kill();
  }

  public void kill() {
    if (lifetime.isDead()) {
      return;
    }
    lifetime.kill();
    node.emit(new ProcessChanged(ProcessState.DEAD));
    if (program != null) {
      program.onDeath();
      program = null;
    }
    afterDeath.forEach(Runnable::run);
  }

  /** Runs the action when the process ends or, if it has, at once. */
  public void whenDead(Runnable action) {
    if (lifetime.isDead()) {
      action.run();
    } else {
      afterDeath.add(action);
    }
  }

  boolean exitedCleanly() {
    return exitedCleanly;
  }

  private void beginShutdown() {
    if (program == null) {
      kill();
    } else {
      program.shutDown();
    }
  }
}
