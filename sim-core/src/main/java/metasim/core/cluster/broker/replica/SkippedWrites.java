package metasim.core.cluster.broker.replica;

import java.util.Arrays;
import metasim.core.scenario.Weights;

/** The bytes that fast-forward skipped for one topic. */
final class SkippedWrites {
  private int partitions = 1;
  private double evenBytesPerPartition;
  private double[] weightedBytes = new double[0];

  void spreadOver(int partitionCount) {
    partitions = partitionCount;
  }

  void add(double bytes, Weights weights) {
    if (weights.isEven()) {
      evenBytesPerPartition += bytes / partitions;
      return;
    }
    if (weightedBytes.length < partitions) {
      weightedBytes = Arrays.copyOf(weightedBytes, partitions);
    }
    for (int partition = 0; partition < partitions; partition++) {
      weightedBytes[partition] += bytes * weights.share(partition, partitions);
    }
  }

  long bytesOf(int partition) {
    return (long)
        (evenBytesPerPartition + (partition < weightedBytes.length ? weightedBytes[partition] : 0));
  }
}
