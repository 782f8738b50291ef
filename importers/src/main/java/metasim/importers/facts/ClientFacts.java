package metasim.importers.facts;

import java.util.List;
import java.util.Map;
import metasim.core.settings.ClientLibrary;
import metasim.core.settings.Role;
import metasim.core.settings.Version;
import org.jspecify.annotations.Nullable;

/**
 * One application's producer or consumer.
 *
 * @param name what to call it, unless its group says better; may be empty
 * @param role null if nothing shows it
 * @param clients how many client objects one process has
 * @param topics those that it is known to use
 * @param settings under Kafka's own keys and as written, secrets included
 */
public record ClientFacts(
    String name,
    ClientLibrary library,
    @Nullable Role role,
    @Nullable Sourced<Version> version,
    @Nullable Sourced<Integer> clients,
    List<Sourced<String>> topics,
    Map<String, Sourced<String>> settings,
    String source) {}
