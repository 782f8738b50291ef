package metasim.core.cluster.kraft;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.control.Commit;
import metasim.core.cluster.state.ClusterState;

/**
 * A replica of the metadata log. Each entry holds the whole state up to it, so the last committed
 * one is a snapshot, and nothing before it is kept. Being immutable, a log travels by reference.
 *
 * @param committed the last entry that is known to be committed
 * @param tail the entries after it
 */
record MetadataLog(Entry committed, List<Entry> tail) {

  /** One batch of records, written in {@code epoch} and ending at {@code offset}. */
  record Entry(int epoch, long offset, ClusterState state) {
    boolean isBehind(Entry other) {
      return epoch != other.epoch ? epoch < other.epoch : offset < other.offset;
    }

    Commit asCommit() {
      return new Commit(state, offset);
    }
  }

  private static final int TAIL_LENGTH_MAX = 1_000;

  static final MetadataLog EMPTY = new MetadataLog(new Entry(0, -1, ClusterState.EMPTY), List.of());

  Entry last() {
    return tail.isEmpty() ? committed : tail.get(tail.size() - 1);
  }

  MetadataLog append(Entry entry) {
    List<Entry> longer = new ArrayList<>(tail);
    int size = tail.size();
    // Without a quorum the tail would grow for ever. Each entry holds the whole state, so of
    // consecutive NoOps, or in a very long tail, only the first and last need be kept.
    if (size >= 2
        && (tail.get(size - 2).state() == entry.state()
            || (size >= TAIL_LENGTH_MAX && tail.get(size - 2).epoch() == entry.epoch()))) {
      longer.remove(size - 1);
    }
    longer.add(entry);
    return new MetadataLog(committed, longer);
  }

  MetadataLog commitUpTo(long offset) {
    int count = 0;
    while (count < tail.size() && tail.get(count).offset() <= offset) {
      count++;
    }
    return count == 0
        ? this
        : new MetadataLog(tail.get(count - 1), List.copyOf(tail.subList(count, tail.size())));
  }

  /** Truncates and appends to match a leader, who may know of fewer commits than this replica. */
  MetadataLog follow(MetadataLog leaders) {
    return leaders.commitUpTo(committed.offset());
  }
}
