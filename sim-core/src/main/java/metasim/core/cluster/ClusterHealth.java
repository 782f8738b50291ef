package metasim.core.cluster;

/** How normally clients are served right now. Fast-forward uses it to decide who may skip. */
public enum ClusterHealth {
  /** Some broker that runs is behind, slow or busy, or a link is at fault. */
  NONE,

  /** The brokers that can be reached are well, but some partitions wait for one that is not. */
  PARTIAL,

  /**
   * Every broker that clients are told of is healthy and up to date. A partition may still be down.
   */
  FULL
}
