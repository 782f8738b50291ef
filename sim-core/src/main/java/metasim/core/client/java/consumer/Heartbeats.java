package metasim.core.client.java.consumer;

import metasim.core.client.group.GroupMember;
import metasim.core.client.group.Processor;
import metasim.core.event.Reason;
import metasim.core.kernel.Micros;
import metasim.core.protocol.ErrorCode;

/** The heartbeat thread. It does not wait for one answer before it sends the next. */
final class Heartbeats {
  private final Session session;
  private final Coordinator coordinator;
  private final GroupMember member;
  private final Processor processor;
  private final Runnable onResumed;
  private long nextUs;
  private long answeredAtUs;
  private int failures;

  Heartbeats(
      Session session,
      Coordinator coordinator,
      GroupMember member,
      Processor processor,
      Runnable onResumed) {
    this.onResumed = onResumed;
    this.session = session;
    this.processor = processor;
    this.coordinator = coordinator;
    this.member = member;
  }

  /** The session starts afresh, and the first heartbeat follows after that share of an interval. */
  void restart(double share) {
    answeredAtUs = session.nowUs();
    nextUs = session.nowUs() + (long) (share * session.config().heartbeatIntervalUs());
  }

  /** Returns when to look again. */
  long pass() {
    if (!member.isMember() || !coordinator.isKnown()) {
      return Micros.NEVER;
    }
    long nowUs = session.nowUs();
    if (member.isResting() && nowUs < processor.overdueUs()) {
      return Micros.NEVER;
    }
    long expiryUs =
        member.isResting()
            ? Micros.NEVER
            : Math.max(answeredAtUs, coordinator.foundAtUs()) + session.config().sessionTimeoutUs();
    if (nowUs >= expiryUs) {
      coordinator.forget(Reason.SESSION_TIMEOUT);
      return nowUs;
    }
    if (nowUs >= processor.overdueUs()) {
      member.leaveOverdue();
      return Micros.NEVER;
    }
    if (nowUs >= nextUs) {
      nextUs = nowUs + session.config().heartbeatIntervalUs();
      member.heartbeat(session.config().heartbeatIntervalUs(), this::handleAnswer, this::resume);
    }
    return Math.min(nextUs, expiryUs);
  }

  private void resume(long lastUs) {
    answeredAtUs = lastUs;
    nextUs = lastUs + session.config().heartbeatIntervalUs();
    onResumed.run();
  }

  private void handleAnswer(ErrorCode error) {
    if (error == ErrorCode.NONE || error == ErrorCode.REBALANCE_IN_PROGRESS) {
      answeredAtUs = session.nowUs();
      failures = 0;
    } else {
      nextUs = session.nowUs() + session.drawBackoffUs(failures++);
    }
  }
}
