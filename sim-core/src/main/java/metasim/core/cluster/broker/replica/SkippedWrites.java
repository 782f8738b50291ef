package metasim.core.cluster.broker.replica;

/** The bytes that fast-forward skipped for one topic, spread evenly over its partitions. */
final class SkippedWrites {
  private int partitions = 1;
  private double bytesPerPartition;

  void spreadOver(int partitionCount) {
    partitions = partitionCount;
  }

  void add(double bytes) {
    bytesPerPartition += bytes / partitions;
  }

  long bytesPerPartition() {
    return (long) bytesPerPartition;
  }
}
