package metasim.core.settings;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The settings of one library, of clusters, or of topics.
 *
 * @param owner completes "a setting of ..."
 * @param settings those that the model knows, of every version, role and mode
 * @param nameFiles the resources under {@code metasim/core} that list a role's real settings,
 *     modelled or not
 */
public record Catalogue(
    String owner, List<Setting<?>> settings, Function<Role, List<String>> nameFiles) {
  public static final Catalogue CLUSTER =
      new Catalogue("brokers", BrokerSettings.ALL, role -> List.of("settings/broker.txt"));
  public static final Catalogue TOPIC =
      new Catalogue("topics", BrokerSettings.PER_TOPIC, role -> List.of("settings/topic.txt"));

  /** The setting with this name or alias, whichever versions, roles and modes have it. */
  public Optional<Setting<?>> find(String name) {
    return settings.stream().filter(setting -> setting.names().contains(name)).findFirst();
  }

  /** The setting with this name or alias, if the profile has it. */
  public Optional<Setting<?>> find(String name, Profile profile) {
    return find(name).filter(setting -> setting.appliesTo(profile));
  }
}
