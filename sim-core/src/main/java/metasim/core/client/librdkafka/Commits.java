package metasim.core.client.librdkafka;

import java.util.List;
import metasim.core.client.group.AwaitedCommit;
import metasim.core.client.group.GroupMember;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;

/**
 * Commits the positions that have moved: on a timer with {@code enable.auto.commit}, and otherwise
 * as an application would that commits once it has processed something.
 */
final class Commits {
  /**
   * A commit is retried twice, then put off until the coordinator is back, and retried twice more.
   */
  private static final int RETRIES_MAX = 5;

  private final AwaitedCommit awaited;
  private final AwaitedCommit ofRevoked;

  private final ConsumerConfig config;
  private final GroupMember member;
  private final Fetcher fetcher;
  private final Runnable serveSoon;
  private final Timer timer;
  private int inFlight;

  /** When the first automatic commit is due, which sets the phase of all. */
  private long firstUs = Micros.NEVER;

  /** An answer can end the membership, which {@code serveSoon} is there to notice. */
  Commits(Fetcher fetcher, Coordinator coordinator, GroupMember member, Runnable serveSoon) {
    this.serveSoon = serveSoon;
    this.fetcher = fetcher;
    this.member = member;
    config = fetcher.config;
    Clock clock = fetcher.handle.context.clock();
    timer = clock.timer(this::onTimer);
    awaited = new AwaitedCommit(member, clock, coordinator::isUp, serveSoon);
    ofRevoked = new AwaitedCommit(member, clock, coordinator::isUp, serveSoon);
  }

  /** The first automatic commit follows after that share of an interval. */
  void start(double share) {
    if (config.commitIntervalUs != Micros.NEVER) {
      firstUs = fetcher.handle.nowUs() + (long) (share * config.commitIntervalUs);
    }
  }

  void stop() {
    firstUs = Micros.NEVER;
    timer.cancel();
    ofRevoked.cancel();
  }

  long sinceAutoCommitUs() {
    long nowUs = fetcher.handle.nowUs();
    return firstUs == Micros.NEVER ? 0 : Math.floorMod(nowUs - firstUs, config.commitIntervalUs);
  }

  /** There may be something to commit. An automatic commit of nothing costs no event. */
  void onMoved() {
    if (firstUs != Micros.NEVER && !timer.isSet()) {
      timer.setAfter(config.commitIntervalUs - sinceAutoCommitUs());
    }
  }

  void onProcessed() {
    if (!config.autoCommits && inFlight == 0) {
      timer.setAfter(0);
    }
  }

  /**
   * Waits for the coordinator for up to a session timeout, as rd_kafka_cgrp_defer_offset_commit
   * does.
   */
  void commitAndWait(Runnable onDone) {
    awaited.start(fetcher.uncommitted(), config.sessionTimeoutUs, this::drawBackoffUs, onDone);
  }

  /** The same for partitions that it has given up, before it joins. */
  void commitRevoked(List<Position> revoked) {
    ofRevoked.start(revoked, config.sessionTimeoutUs, this::drawBackoffUs, serveSoon);
  }

  boolean isCommittingRevoked() {
    return ofRevoked.isPending();
  }

  boolean isAwaited() {
    return awaited.isPending() || ofRevoked.isPending();
  }

  /** Sends the commits that somebody waits for, and returns when to look again. */
  long passAwaited() {
    return Math.min(awaited.pass(), ofRevoked.pass());
  }

  private long drawBackoffUs(int failures) {
    Handle handle = fetcher.handle;
    return failures < RETRIES_MAX
        ? handle.config.drawRetryBackoffUs(failures + 1, handle.context.jitter())
        : Micros.NEVER;
  }

  private void onTimer() {
    List<Position> moved = fetcher.uncommitted();
    if (moved.isEmpty()) {
      return;
    }
    onMoved();
    if (member.isMember()) {
      inFlight++;
      member.commit(
          moved,
          error -> {
            inFlight--;
            serveSoon.run();
          });
    }
  }
}
