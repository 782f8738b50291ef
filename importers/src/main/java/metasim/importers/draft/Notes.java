package metasim.importers.draft;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Version;
import metasim.importers.facts.Sourced;

/** What the user should know about how the files were merged. */
record Notes(Set<String> lines) {
  void add(String source, String message) {
    lines.add(source + ": " + message);
  }

  /** The last of the claims, with a note on each that differs from it. */
  <T> Optional<Sourced<T>> last(String what, List<Sourced<T>> claims) {
    if (claims.isEmpty()) {
      return Optional.empty();
    }
    Sourced<T> last = claims.get(claims.size() - 1);
    for (Sourced<T> claim : claims) {
      if (!claim.value().equals(last.value())) {
        add(
            last.source(),
            "conflict: "
                + what
                + " is "
                + last.value()
                + " here, but "
                + claim.value()
                + " at "
                + claim.source()
                + "; took "
                + last.value());
      }
    }
    return Optional.of(last);
  }

  /** Sets a key. If it was set before, the two are claims on {@code what}. */
  void put(Map<String, Sourced<String>> settings, String key, Sourced<String> value, String what) {
    settings.merge(
        key, value, (earlier, later) -> last(what, List.of(earlier, later)).orElseThrow());
  }

  /** The version itself if the model has it, or else the nearest that it has. */
  Sourced<Version> modelled(Sourced<Version> version) {
    List<Version> lines = ClusterProfile.VERSIONS;
    if (lines.contains(version.value().line())) {
      return version;
    }
    Version nearest =
        version.value().isAtLeast(lines.get(0)) ? lines.get(lines.size() - 1) : lines.get(0);
    add(
        version.source(),
        "Kafka " + version.value() + " is not modelled; took " + nearest + ", the nearest that is");
    return new Sourced<>(nearest, "the nearest to " + version.value() + ", at " + version.source());
  }
}
