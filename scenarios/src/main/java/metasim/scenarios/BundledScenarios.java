package metasim.scenarios;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import metasim.scenarios.tree.Origin;
import metasim.scenarios.values.Spelling;

/** The scenarios that ship in the jar: every {@code NAME.yaml} in one resource folder. */
public final class BundledScenarios {
  private static final String FOLDER = "metasim/scenarios/library/";
  private static final String SUFFIX = ".yaml";

  private BundledScenarios() {}

  /** Sorted. */
  public static List<String> names() {
    try {
      Path home =
          Path.of(
              BundledScenarios.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
          Stream<Path> files =
              Files.list(jar == null ? home.resolve(FOLDER) : jar.getPath(FOLDER))) {
        return files
            .map(file -> file.getFileName().toString().replace(SUFFIX, ""))
            .filter(BundledScenarios::has)
            .sorted()
            .toList();
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public static boolean has(String name) {
    return name.matches("[a-z0-9-]+") && BundledScenarios.class.getResource(resource(name)) != null;
  }

  /** The file, comments and all. Throws {@link InvalidScenarioException} for an unknown name. */
  public static String text(String name) {
    if (!has(name)) {
      throw Origin.of(name, 0)
          .failure("", "no such bundled scenario", Spelling.suggest(name, names()));
    }
    return TextFiles.resource(BundledScenarios.class, resource(name));
  }

  /** The question that the scenario answers. */
  public static String description(String name) {
    return ScenarioDocument.parse(text(name), name).description();
  }

  private static String resource(String name) {
    return "/" + FOLDER + name + SUFFIX;
  }
}
