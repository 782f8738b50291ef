package metasim.core.settings;

import java.util.List;
import java.util.stream.Stream;

/** Which Kafka a cluster runs. */
public record ClusterProfile(Version version, Mode mode) implements Profile {
  /** The release lines that are modelled, oldest first. */
  public static final List<Version> VERSIONS =
      Stream.concat(Version.lines(3, 5, 9).stream(), Version.lines(4, 0, 3).stream()).toList();

  /** The version that is meant when none is given. */
  public static final Version USUAL_VERSION = Version.latest(4, 3);

  /** The first release without ZooKeeper mode. */
  public static final Version KRAFT_ONLY = Version.first(4, 0);

  public boolean has(ClusterTrait trait) {
    return version.isAtLeast(trait.since) && !version.equals(trait.missingIn);
  }

  @Override
  public String description() {
    return "Kafka " + version + " cluster in " + mode.title() + " mode";
  }
}
