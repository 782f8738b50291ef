package metasim.core.incident;

import metasim.core.metadata.TopicPartition;

/** A part of a stall that had one cause. */
public record Wait(long fromUs, long toUs, TopicPartition partition, Cause cause) {
  public long lengthUs() {
    return toUs - fromUs;
  }
}
