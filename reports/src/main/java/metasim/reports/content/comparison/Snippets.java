package metasim.reports.content.comparison;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import metasim.reports.content.common.Format;
import metasim.reports.content.common.Setup;
import metasim.reports.text.Printable;
import metasim.studies.result.EffectiveSetting;
import metasim.studies.result.SettingChange;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;

/** A variant's settings in the form of a {@code .properties} file. */
record Snippets(StudyResult result) {
  private static final String CONFIG = ".config.";

  /**
   * Holds overrides that equal a default too: without {@code reconnect.backoff.max.ms=1000} beside
   * it, {@code reconnect.backoff.ms} means something else.
   */
  String of(VariantResult variant) {
    Map<String, Map<String, String>> byScope = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>();
    variant
        .overrides()
        .forEach(
            (key, value) -> {
              List<String> scopes = scopesOf(key, variant);
              String name = key.contains(CONFIG) ? key.split("\\.config\\.", 2)[1] : key;
              scopes.forEach(
                  s -> byScope.computeIfAbsent(s, k -> new LinkedHashMap<>()).put(name, value));
              if (scopes.isEmpty()) {
                lines.add("# In the scenario, and not in a properties file: " + key + "=" + value);
              }
            });
    Map<List<String>, List<String>> scopesByLines = new LinkedHashMap<>();
    byScope.forEach(
        (scope, settings) ->
            scopesByLines
                .computeIfAbsent(lines(variant, scope, settings), same -> new ArrayList<>())
                .add(scope));
    scopesByLines.forEach(
        (settings, scopes) -> {
          lines.add("# For " + Format.scopes(scopes));
          lines.addAll(settings);
        });
    return lines.isEmpty()
        ? "# The same as base"
        : lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }

  private static List<String> lines(
      VariantResult variant, String scope, Map<String, String> settings) {
    List<String> lines = new ArrayList<>();
    settings.forEach(
        (key, value) ->
            lines.add(
                value.equals("null")
                    ? "# Remove " + key
                    : key + "=" + value.replace("\\", "\\\\")));
    for (SettingChange change : variant.changes()) {
      if (change.scope().equals(scope)
          && change.baseValue() != null
          && !settings.containsKey(change.key())) {
        lines.add(
            "# With that, "
                + change.key()
                + " is "
                + change.value()
                + ", not "
                + change.baseValue());
      }
    }
    return lines;
  }

  /** A bare key goes to every fleet that has it and, if there is none, to the cluster. */
  private List<String> scopesOf(String key, VariantResult variant) {
    if (key.contains(CONFIG)) {
      return List.of(key.substring(0, key.indexOf(CONFIG)));
    }
    List<String> having =
        Stream.concat(
                result.settings().stream()
                    .filter(setting -> setting.key().equals(key))
                    .map(EffectiveSetting::scope),
                variant.changes().stream()
                    .filter(change -> change.key().equals(key))
                    .map(SettingChange::scope))
            .distinct()
            .toList();
    List<String> fleets = having.stream().filter(scope -> scope.startsWith(Setup.FLEETS)).toList();
    if (!fleets.isEmpty()) {
      return fleets;
    } else if (having.contains(Setup.CLUSTER)) {
      return List.of(Setup.CLUSTER);
    }
    // What is left is a path in the scenario, or else an alias of a setting that changed.
    return key.matches("(fleets|topics|cluster|model|events)\\..*|[^.]*-.*|duration")
        ? List.of()
        : variant.changes().stream().map(SettingChange::scope).distinct().toList();
  }
}
