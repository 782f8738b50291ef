package metasim.core.cluster.broker.replica;

/**
 * Where one replica's copy of a log ends. It holds all that leads up to this offset of the branch.
 */
record LogEnd(Branch branch, long offset) {
  /** Where the two copies diverge or, if they do not, where the shorter one ends. */
  LogEnd commonWith(LogEnd other) {
    LogEnd one = this;
    LogEnd two = other;
    while (one.branch != two.branch) {
      if (one.branch.depth() >= two.branch.depth()) {
        one = one.branch.fork();
      } else {
        two = two.branch.fork();
      }
    }
    return one.offset <= two.offset ? one : two;
  }
}
