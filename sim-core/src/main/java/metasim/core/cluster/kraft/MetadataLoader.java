package metasim.core.cluster.kraft;

import metasim.core.cluster.control.Commit;
import metasim.core.cluster.control.LocalBroker;
import metasim.core.cluster.node.Incarnation;
import metasim.core.kernel.Micros;

/**
 * Applies committed records on a broker: first to its cache, then to its replicas. What arrives
 * meanwhile waits, and is then applied as one batch.
 */
final class MetadataLoader {
  private static final long PUSH_US_MAX = 100 * Micros.MILLISECOND;

  private final Incarnation process;
  private final LocalBroker local;
  private Commit newest = Commit.NONE;
  private long deadlineUs = Micros.NEVER;
  private long publishedOffset = -1;
  private boolean busy;

  MetadataLoader(Incarnation process, LocalBroker local) {
    this.process = process;
    this.local = local;
  }

  void startWarm(Commit commit) {
    newest = commit;
    publishedOffset = commit.records();
    local.startWarm(commit);
  }

  void onFetched(Commit commit) {
    process.gate().delay(() -> enqueue(commit));
  }

  /**
   * The what-if that pushes metadata promises to apply it within {@link #PUSH_US_MAX} of its
   * commit. That holds unless the loader is blocked, or busy with an earlier change.
   */
  void onPushed(Commit commit, long committedUs) {
    if (commit.records() > newest.records()) {
      deadlineUs = Math.min(deadlineUs, committedUs + PUSH_US_MAX);
      enqueue(commit);
    }
  }

  /** The offset that both the metadata cache and the replicas have applied. */
  long publishedOffset() {
    return publishedOffset;
  }

  boolean isIdle() {
    return !busy;
  }

  private void enqueue(Commit commit) {
    if (commit.records() > newest.records()) {
      newest = commit;
      loadIfDue();
    }
  }

  private void loadIfDue() {
    if (!busy && newest.records() > publishedOffset) {
      busy = true;
      process.gate().whenUnblocked(this::load);
    }
  }

  private void load() {
    Commit commit = newest;
    long timeLeftUs = Math.max(0, deadlineUs - process.nowUs());
    deadlineUs = Micros.NEVER;
    if (commit.shown() == local.cached().shown()) {
      local.updateCache(commit);
      onPublished(commit);
      return;
    }
    process
        .lifetime()
        .after(
            Math.min(local.loadTimeUs(commit), timeLeftUs),
            () -> {
              local.updateCache(commit);
              local.broker().updateReplicas(commit.shown(), () -> onPublished(commit));
            });
  }

  private void onPublished(Commit commit) {
    publishedOffset = commit.records();
    busy = false;
    loadIfDue();
  }
}
