package metasim.core.settings;

import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import metasim.core.model.WaitReason;
import org.jspecify.annotations.Nullable;

/**
 * All that code outside a library's own package may know about the library.
 *
 * @param label as a scenario file spells it
 * @param versions the release lines that are modelled, oldest first
 * @param usualVersion the version that is meant when none is given
 * @param rules check the settings against each other, and derive some from others
 * @param securityProtocol reads the settings as a value of Kafka's {@code security.protocol}
 * @param acks its value is that of a Produce request: 0, 1 or -1
 * @param recordLimits a producer refuses a record with more bytes than any of these
 * @param groupTimeouts null if its consumers join no group
 * @param waits see {@link #governing}
 */
public record ClientLibrary(
    String label,
    List<Version> versions,
    Version usualVersion,
    List<Role> roles,
    Set<Feature> features,
    Catalogue catalogue,
    BiConsumer<ClientProfile, ConfigDraft> rules,
    Function<Config, String> securityProtocol,
    Setting<Long> acks,
    List<Setting<Long>> recordLimits,
    @Nullable GroupTimeouts groupTimeouts,
    BiFunction<WaitReason, Role, List<Setting<?>>> waits) {

  /** Something that is true of only some libraries. */
  public enum Feature {
    /** It is released with the brokers, and has their version numbers. */
    SHIPS_WITH_KAFKA,
    /** Its settings are written as a {@code .properties} file, and not as code. */
    PROPERTIES_SYNTAX,
    /** It acts on the what-if in which every response carries a metadata version. */
    FOLLOWS_METADATA_VERSION,
    /** Each client is a pool of {@code connections} small clients, and lives for the whole run. */
    POOLED,
    /** No real library works this way. Its label has no version. */
    INVENTED
  }

  /** The settings whose values a member sends in JoinGroup. */
  public record GroupTimeouts(Setting<Long> session, Setting<Long> rebalance) {}

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /**
   * The settings whose values change how long such a wait lasts; empty if none does. An older
   * version may lack some of them, which {@link Config#isDefined} tells.
   */
  public List<Setting<?>> governing(WaitReason reason, Role role) {
    return waits.apply(reason, role);
  }
}
