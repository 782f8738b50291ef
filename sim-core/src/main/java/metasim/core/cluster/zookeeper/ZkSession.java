package metasim.core.cluster.zookeeper;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import metasim.core.cluster.node.Alarm;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.kernel.Micros;
import org.jspecify.annotations.Nullable;

/** A broker's ZooKeeper client: it registers, pings, and registers anew when it has expired. */
final class ZkSession {
  private static final long RETRY_US = Micros.SECOND;

  private final Incarnation process;
  private final Ensemble ensemble;
  private final Ensemble.Registrant registrant;
  private final Runnable onChange;
  private final Link link;
  private final Alarm next;
  private final long pingUs;
  private @Nullable Member member;

  /** Calls {@code onChange} when a session has begun, and when it is found to have ended. */
  ZkSession(Ensemble ensemble, Ensemble.Registrant registrant, Runnable onChange) {
    this.process = registrant.process();
    this.ensemble = ensemble;
    this.registrant = registrant;
    this.onChange = onChange;
    this.link = new Link(process);
    this.next = new Alarm(process.lifetime(), this::communicate);
    this.pingUs = ensemble.sessionTimeoutUs() / 3;
  }

  Member startWarm() {
    long lastPingUs = -process.phaseUs("ping", pingUs);
    member = ensemble.startWarm(registrant, lastPingUs);
    next.setAt(lastPingUs + pingUs);
    return member;
  }

  void start() {
    communicate();
  }

  /** The session that the broker believes it has. */
  @Nullable Member member() {
    return member;
  }

  /**
   * Whether the session is alive at the server. A real broker cannot know that, so it is only for
   * faults.
   */
  boolean isAlive() {
    return member != null && ensemble.ephemeralNodes().has(member.id(), member.session());
  }

  /** Ends the session at the server. The client hears nothing for {@code lengthUs}. */
  void expire(long lengthUs) {
    ensemble.end(requireNonNull(member));
    link.abandon();
    next.setAfter(lengthUs);
  }

  /**
   * Closes the session at a clean exit, so that its ephemeral nodes go without waiting for the
   * timeout.
   */
  void close() {
    Member closing = member;
    if (closing != null) {
      process.transmit(ensemble.host(), () -> ensemble.end(closing));
    }
  }

  /** Sends a request over the link until it is answered. */
  <R> void call(Link over, Function<Ensemble, R> request, Consumer<R> onAnswer) {
    call(over, 2 * pingUs, request, onAnswer);
  }

  private <R> void call(
      Link over, long timeoutUs, Function<Ensemble, R> request, Consumer<R> onAnswer) {
    over.<Ensemble, R>call(
        ensemble.port(),
        timeoutUs,
        (server, reply) -> reply.accept(request.apply(server)),
        onAnswer,
        () -> call(over, request, onAnswer));
  }

  private void communicate() {
    Member current = member;
    if (current == null) {
      call(link, server -> server.register(registrant), this::onRegistrationAnswer);
    } else {
      // The client reconnects after two thirds of the timeout in silence, and one third is over.
      call(link, pingUs, server -> server.ping(current), this::onPingAnswer);
    }
  }

  /**
   * A real broker exits if its old ephemeral node still exists, and its supervisor starts it again.
   * Retrying here stands for that.
   */
  private void onRegistrationAnswer(Optional<Member> registered) {
    next.setAfter(registered.isPresent() ? pingUs : RETRY_US);
    if (registered.isPresent()) {
      member = registered.get();
      onChange.run();
    }
  }

  private void onPingAnswer(boolean alive) {
    next.setAfter(alive ? pingUs : 0);
    if (!alive) {
      member = null;
      onChange.run();
    }
  }
}
