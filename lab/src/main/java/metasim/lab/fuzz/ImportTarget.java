package metasim.lab.fuzz;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import metasim.importers.ImportedScenario;
import metasim.importers.Importer;

/** The files of one {@code import}, of any format. A form feed starts the next file. */
public final class ImportTarget {
  private ImportTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] files =
        new String(Trial.withSecretsOnlyInPasswords(input), StandardCharsets.ISO_8859_1)
            .split("\f", -1);
    Trial.run(
        show -> {
          Importer importer = new Importer();
          for (int index = 0; index < files.length; index++) {
            byte[] file = files[index].getBytes(StandardCharsets.ISO_8859_1);
            importer.add(new ByteArrayInputStream(file), "file-" + index);
          }
          ImportedScenario scenario = importer.build(List.of());
          List.of(scenario.yaml(), scenario.json(), scenario.notes()).forEach(show);
        });
  }
}
