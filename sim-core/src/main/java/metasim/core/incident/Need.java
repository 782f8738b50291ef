package metasim.core.incident;

/** What a client needs of a partition. Each needs all that the one before it does. */
enum Need {
  /** A producer with {@code acks} of 0 or 1. */
  LEADER,
  /** A consumer. */
  HIGH_WATERMARK,
  /** A producer with {@code acks=all}. */
  MIN_ISR
}
