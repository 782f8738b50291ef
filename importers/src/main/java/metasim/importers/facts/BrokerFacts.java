package metasim.importers.facts;

import java.util.SortedSet;

/** The brokers that one file names. */
public record BrokerFacts(SortedSet<Integer> ids, Extent extent, String source) {
  /** How much the ids say about the cluster. */
  public enum Extent {
    /** These are all of its brokers. */
    ALL,
    /** It has these and perhaps more. */
    SOME,
    /** It has this many; the ids are those that a new cluster would be given. */
    COUNT
  }
}
