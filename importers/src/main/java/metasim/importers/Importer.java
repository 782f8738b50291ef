package metasim.importers;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import metasim.importers.draft.ScenarioDraft;
import metasim.importers.facts.Facts;
import metasim.importers.formats.Format;
import metasim.importers.text.InputFile;
import metasim.scenarios.InvalidScenarioException;
import metasim.scenarios.ScenarioDocument;

/** Builds a scenario from an operator's own files, each recognised by its content. */
public final class Importer {
  private final List<InputFile> files = new ArrayList<>();

  public Importer add(Path file) {
    files.add(InputFile.read(file));
    return this;
  }

  public Importer add(InputStream stream, String name) {
    files.add(InputFile.read(stream, name));
    return this;
  }

  /**
   * Merges the files that were added, of which there must be one at least.
   *
   * @param springProfiles the profiles to activate; if empty, the files decide
   */
  public ImportedScenario build(List<String> springProfiles) {
    Facts facts = Format.read(files, springProfiles);
    Set<String> notes = new LinkedHashSet<>();
    files.forEach(file -> notes.addAll(file.notes()));
    String yaml = ScenarioDraft.write(facts, notes);
    notes.addAll(obstacles(yaml));
    return new ImportedScenario(yaml, List.copyOf(notes));
  }

  /** What shows only in the whole scenario, such as a limit passed. The user can still edit it. */
  private static List<String> obstacles(String yaml) {
    try {
      ScenarioDocument.parse(yaml, "the scenario").resolve();
      return List.of();
    } catch (InvalidScenarioException e) {
      return e.problems().stream()
          .filter(problem -> problem.kind().isFatal())
          .map(problem -> "edit before running: " + problem)
          .toList();
    }
  }
}
