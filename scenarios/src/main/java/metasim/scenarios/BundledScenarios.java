package metasim.scenarios;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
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
      return (Files.isDirectory(home) ? inFolder(home.resolve(FOLDER)) : inJar(home))
          .stream()
              .filter(file -> file.endsWith(SUFFIX))
              .map(file -> file.substring(0, file.length() - SUFFIX.length()))
              .sorted()
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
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

  private static List<String> inFolder(Path folder) throws IOException {

    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private static List<String> inJar(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(entry -> entry.startsWith(FOLDER))
          .map(entry -> entry.substring(FOLDER.length()))
          .toList();
    }
  }
}
