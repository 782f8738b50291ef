package metasim.scenarios.settings;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.core.settings.Catalogue;
import metasim.core.settings.Role;
import metasim.scenarios.TextFiles;

/** The names of all real settings, including the many that the model has no use for. */
public final class SettingNames {
  private static final Map<String, Set<String>> LISTS = new ConcurrentHashMap<>();

  private SettingNames() {}

  /** Whether any version or role of what the catalogue describes has such a setting. */
  public static boolean isReal(Catalogue catalogue, String name) {
    return catalogue.find(name).isPresent() || lists(catalogue).anyMatch(list -> holds(list, name));
  }

  /** Whether the real library's clients in this role have such a setting. */
  public static boolean isReal(Catalogue catalogue, Role role, String name) {
    return catalogue.nameFiles().apply(role).stream().anyMatch(list -> holds(list, name));
  }

  /** The modelled names first, so that they win a tie in spelling. */
  public static List<String> all(Catalogue catalogue) {
    return Stream.concat(
            catalogue.settings().stream().flatMap(setting -> setting.names().stream()),
            lists(catalogue)
                .flatMap(list -> load(list).stream())
                .filter(name -> !name.endsWith("*")))
        .distinct()
        .toList();
  }

  private static Stream<String> lists(Catalogue catalogue) {
    return Stream.of(Role.values()).map(catalogue.nameFiles()).flatMap(List::stream).distinct();
  }

  /** A line that ends in a star stands for every name that starts like it. */
  private static boolean holds(String list, String name) {
    Set<String> names = load(list);
    return names.contains(name)
        || names.stream()
            .anyMatch(
                line ->
                    line.endsWith("*") && name.startsWith(line.substring(0, line.length() - 1)));
  }

  private static Set<String> load(String list) {
    return LISTS.computeIfAbsent(list, SettingNames::read);
  }

  private static Set<String> read(String list) {
    return TextFiles.resource(Catalogue.class, "/metasim/core/" + list)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
