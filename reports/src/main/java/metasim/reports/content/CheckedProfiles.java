package metasim.reports.content;

import java.util.List;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;

/** The release lines that have been held against recordings of real Kafka. */
public final class CheckedProfiles {
  public static final List<String> CLIENTS =
      List.of(
          "java-3.5 producer",
          "java-3.5 consumer",
          "java-3.6 producer",
          "java-3.9 producer",
          "java-3.9 consumer",
          "java-4.3 producer",
          "java-4.3 consumer",
          "librdkafka-2.14 producer");

  public static final List<ClusterProfile> CLUSTERS =
      List.of(
          new ClusterProfile(Version.latest(3, 5), Mode.KRAFT),
          new ClusterProfile(Version.latest(3, 9), Mode.KRAFT),
          new ClusterProfile(Version.latest(4, 3), Mode.KRAFT),
          new ClusterProfile(Version.latest(3, 5), Mode.ZOOKEEPER),
          new ClusterProfile(Version.latest(3, 9), Mode.ZOOKEEPER));

  private CheckedProfiles() {}

  /** Whether the client's release line is listed, whatever its patch level. */
  public static boolean includes(ClientProfile client) {
    return CLIENTS.contains(
        new ClientProfile(client.library(), client.version().line(), client.role()).description());
  }

  public static boolean includes(ClusterProfile cluster) {
    return CLUSTERS.contains(new ClusterProfile(cluster.version().line(), cluster.mode()));
  }
}
