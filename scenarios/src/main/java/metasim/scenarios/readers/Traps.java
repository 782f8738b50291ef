package metasim.scenarios.readers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import metasim.core.settings.Setting;
import metasim.scenarios.Problem;
import metasim.scenarios.keys.FleetKeys;
import metasim.scenarios.keys.Key;
import metasim.scenarios.tree.Node;
import metasim.scenarios.tree.Origin;
import metasim.scenarios.tree.Problems;

/** Gathers traps of one kind into one warning, which stands at the first and names the others. */
final class Traps {
  /** Keeps a warning within what {@link Problem} prints. */
  private static final int NAMES_LENGTH_MAX = 220;

  private final Map<Trap, List<Case>> found = new LinkedHashMap<>();

  /** What goes wrong, and what to do, in words that fit every case. */
  record Trap(String harm, String remedy) {}

  /** One topic or fleet that has the trap. Its {@code detail} may be empty. */
  private record Case(Origin origin, String path, String name, String detail) {}

  /** The case stands at the key if that is written, and else at its entry. */
  void add(Trap trap, Fields fields, Key<?> key, String name, String detail) {
    String path = fields.has(key) ? fields.pathOf(key.name()) : fields.path();
    add(trap, new Case(fields.node(key).origin(), path, name, detail));
  }

  /** The case stands at the setting, under any of its names, if the entry's config has it. */
  void add(Trap trap, Fields fields, Setting<?> setting, String name, String detail) {
    Node config = fields.node(FleetKeys.CONFIG);
    add(
        trap,
        config.asMapping().flatten(key -> false).stream()
            .filter(entry -> setting.names().contains(entry.getKey()))
            .reduce((earlier, later) -> later)
            .map(
                entry ->
                    new Case(
                        entry.getValue().origin(),
                        fields.pathOf("config." + entry.getKey()),
                        name,
                        detail))
            .orElse(new Case(fields.mapping().origin(), fields.path(), name, detail)));
  }

  private void add(Trap trap, Case one) {
    found.computeIfAbsent(trap, unused -> new ArrayList<>()).add(one);
  }

  void report(Problems problems) {
    found.forEach(
        (trap, cases) ->
            problems.add(
                cases
                    .get(0)
                    .origin()
                    .problem(
                        Problem.Kind.WARNING,
                        cases.get(0).path(),
                        trap.harm() + ": " + names(cases),
                        trap.remedy())));
  }

  /** As in "a, b and c (1 replica), d (2 replicas), and 7 more". */
  private static String names(List<Case> cases) {
    Map<String, List<String>> byDetail = new LinkedHashMap<>();
    int length = 0;
    int named = 0;
    for (Case one : cases) {
      length +=
          one.name().length()
              + 2
              + (byDetail.containsKey(one.detail()) ? 0 : one.detail().length() + 3);
      if (named > 0 && length > NAMES_LENGTH_MAX) {
        break;
      }
      byDetail.computeIfAbsent(one.detail(), unused -> new ArrayList<>()).add(one.name());
      named++;
    }
    StringJoiner text = new StringJoiner(", ");
    byDetail.forEach(
        (detail, names) ->
            text.add(
                String.join(" and ", inPairs(names))
                    + (detail.isEmpty() ? "" : " (" + detail + ")")));
    return text + (named < cases.size() ? ", and " + (cases.size() - named) + " more" : "");
  }

  /** All but the last with commas between them, and then the last. */
  private static List<String> inPairs(List<String> names) {
    int last = names.size() - 1;
    return last == 0 ? names : List.of(String.join(", ", names.subList(0, last)), names.get(last));
  }
}
