package metasim.core.protocol;

import metasim.core.metadata.TopicPartition;

/** A place in a partition's log. An offset counts records. */
public record PartitionOffset(TopicPartition partition, long offset) {}
