package metasim.core.cluster.kraft;

import org.jspecify.annotations.Nullable;

/** What Raft replicas say to each other. Voters are named by their index. */
final class Messages {
  static final int NOBODY = -1;

  /** An epoch, and its leader as far as the sender knows. Every answer carries one. */
  record LeaderAndEpoch(int epoch, int leader) {}

  /** An observer gives {@link #NOBODY} as its {@code voter}. */
  record Fetch(int voter, int epoch, MetadataLog log) {}

  /** The {@code log} is null unless the sender leads in the epoch that was asked for. */
  record FetchAnswer(LeaderAndEpoch leaderAndEpoch, @Nullable MetadataLog log) {}

  /** A pre-vote asks only whether the voter would agree, and binds nobody. */
  record Vote(int candidate, int epoch, MetadataLog.Entry lastEntry, boolean preVote) {}

  record VoteAnswer(LeaderAndEpoch leaderAndEpoch, boolean granted) {}

  private Messages() {}
}
