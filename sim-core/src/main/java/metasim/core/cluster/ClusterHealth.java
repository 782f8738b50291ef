package metasim.core.cluster;

/**
 * How normally clients are served right now. Whatever could make it worse is first reported as a
 * commit or a milestone.
 */
public enum ClusterHealth {
  /** Some broker that runs is behind, slow or busy, or a link is at fault. */
  NONE,

  /** The brokers that can be reached are well, but some partitions wait for one that is not. */
  PARTIAL,

  /** Every broker that clients are told of is healthy and up to date, and no write is blocked. */
  FULL
}
