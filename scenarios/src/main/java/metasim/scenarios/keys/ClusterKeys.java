package metasim.scenarios.keys;

import java.util.List;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;
import metasim.scenarios.Limits;
import metasim.scenarios.tree.Node;
import metasim.scenarios.values.KafkaTypes;
import metasim.scenarios.values.Types;
import metasim.scenarios.values.ValueType;

/** The keys of the cluster. */
public final class ClusterKeys {
  public static final Section SECTION = new Section("cluster");

  public static final Key<Version> VERSION =
      SECTION.withDefault(
          "version",
          KafkaTypes.VERSION,
          ClusterProfile.USUAL_VERSION.toString(),
          "Kafka's version. A patch level is accepted.");
  public static final Key<Mode> MODE =
      SECTION.withDefault(
          "mode",
          Types.choice(Mode.class),
          "kraft",
          "Where metadata is kept. ZooKeeper needs 3.x, and makes one of the brokers the controller.");
  public static final Key<Integer> CONTROLLERS =
      SECTION.withDefault(
          "controllers",
          Types.whole(1, Limits.CONTROLLERS),
          "3",
          "Dedicated KRaft controllers, named controller-1 and so on.");
  public static final Key<String> ACTIVE_CONTROLLER =
      SECTION.optional(
          "active-controller",
          Types.NAME,
          "Who leads at the start: a controller or, in ZooKeeper mode, a broker. By default, the first.");
  public static final Key<List<Integer>> BROKERS =
      SECTION.required("brokers", KafkaTypes.BROKERS, "4 gives broker-1 to broker-4.");
  public static final Key<Node> RACKS =
      SECTION.optional(
          "racks",
          ValueType.structure(
              "name: list of brokers",
              "{'type': ['object', 'null'], 'additionalProperties': "
                  + KafkaTypes.BROKER_LIST.schema()
                  + "}"),
          "The brokers in each rack. Replicas that are not assigned by hand are spread over the racks.");

  static final Key<String> CONFIG_FILE = SECTION.add(ConfigKeys.FILE);
  public static final Key<Node> CONFIG =
      ConfigKeys.config(
          SECTION,
          "cluster-config",
          "Settings of brokers, controllers and ZooKeeper, by Kafka's names and in its units.");

  private ClusterKeys() {}
}
