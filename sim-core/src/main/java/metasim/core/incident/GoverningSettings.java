package metasim.core.incident;

import java.util.List;
import metasim.core.model.WaitReason;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.TopicSpec;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;
import metasim.core.settings.Mode;
import metasim.core.settings.Setting;

/** The settings whose values change how long a wait lasts, each as {@code key=value}. */
final class GoverningSettings {
  private GoverningSettings() {}

  static List<String> of(Wait wait, Scenario scenario, FleetSpec fleet) {
    WaitReason reason = wait.cause().reason();
    if (reason == WaitReason.UNDER_MIN_ISR) {
      Config config =
          scenario.topics().stream()
              .filter(topic -> topic.name().equals(wait.partition().topic().name()))
              .map(TopicSpec::config)
              .findFirst()
              .orElse(scenario.cluster().config());
      return values(config, List.of(BrokerSettings.MIN_INSYNC_REPLICAS));
    }
    List<Setting<?>> own = fleet.profile().library().governing(reason, fleet.profile().role());
    return own.isEmpty() ? ofCluster(reason, scenario) : values(fleet.config(), own);
  }

  static List<String> ofCluster(WaitReason reason, Scenario scenario) {
    boolean kraft = scenario.cluster().profile().mode() == Mode.KRAFT;
    Setting<Long> session =
        kraft
            ? BrokerSettings.BROKER_SESSION_TIMEOUT_MS
            : BrokerSettings.ZOOKEEPER_SESSION_TIMEOUT_MS;
    return values(
        scenario.cluster().config(),
        switch (reason) {
          case DETECT_BROKER -> List.of(session);
          case DETECT_CONTROLLER ->
              List.of(kraft ? BrokerSettings.CONTROLLER_QUORUM_FETCH_TIMEOUT_MS : session);
          case FOLLOWER_BEHIND -> List.of(BrokerSettings.REPLICA_FETCH_BACKOFF_MS);
          case FOLLOWER_CUT_OFF -> List.of(BrokerSettings.REPLICA_LAG_TIME_MAX_MS);
          default -> List.of();
        });
  }

  private static List<String> values(Config config, List<Setting<?>> settings) {
    return settings.stream()
        .filter(config::isDefined)
        .map(setting -> setting.name() + "=" + config.get(setting))
        .toList();
  }
}
