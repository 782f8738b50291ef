package metasim.core.event;

/** Which of a client's records an obstacle holds up. */
public enum WaitScope {
  /** All of them, as a rebalance does. */
  CLIENT,
  /** Those that it sends to one broker, or fetches from it. */
  BROKER,
  /** Those that need new metadata. */
  REFRESH
}
