package metasim.core.cluster.broker.group;

import java.util.function.Consumer;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.network.Lull;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.GroupRequest;
import metasim.core.protocol.GroupResponse;
import org.jspecify.annotations.Nullable;

/** One member of a group, as its coordinator sees it. */
final class Member {
  private final Clock clock;
  private final Timer session;
  private GroupRequest.Join join;
  private @Nullable Reply held;
  private Lull.@Nullable Repeat resting;
  private long heardUs;
  private long warnedUs = Micros.NEVER;

  Member(GroupRequest.Join join, Clock clock, Consumer<Member> onExpired) {
    this.clock = clock;
    this.join = join;
    this.session = clock.timer(() -> onExpired.accept(this));
    touch();
  }

  String id() {
    return join.member().memberId();
  }

  GroupRequest.Join join() {
    return join;
  }

  /** Whether its Join, or in the next phase its Sync, waits for an answer. */
  boolean isWaiting() {
    return held != null;
  }

  /** Restarts the session timeout. It does not run while the member waits for a response. */
  void touch() {
    heardUs = clock.nowUs();
    session.setAfter(held == null && resting == null ? join.sessionTimeoutUs() : Micros.NEVER);
  }

  /** Its heartbeats are taken to go on, until the lull ends. */
  Lull.Repeat rest(Lull lull, long intervalUs) {
    if (resting == null) {
      session.cancel();
      resting =
          lull.repeat(
              clock.nowUs(),
              intervalUs,
              lastUs -> {
                resting = null;
                heardUs = Math.max(heardUs, lastUs);
                session.setAt(
                    held == null
                        ? Math.max(clock.nowUs(), heardUs + join.sessionTimeoutUs())
                        : Micros.NEVER);
              });
    }
    return resting;
  }

  /** When its session timeout last restarted. */
  long heardUs() {
    return heardUs;
  }

  /** When it was first told of the rebalance that it has yet to join, or {@link Micros#NEVER}. */
  long warnedUs() {
    return warnedUs;
  }

  void warn() {
    warnedUs = Math.min(warnedUs, clock.nowUs());
  }

  void rejoin(GroupRequest.Join latest) {
    join = latest;
    warnedUs = Micros.NEVER;
  }

  void hold(Reply reply) {
    held = reply;
    touch();
  }

  /** Answers the request that waits, if one does. */
  void release(GroupResponse response, long delayUs) {
    Reply reply = held;
    if (reply != null) {
      held = null;
      touch();
      reply.send(response, delayUs);
    }
  }

  void dismiss(ErrorCode error) {
    release(new GroupResponse.Status(error), 0);
    session.cancel();
  }
}
