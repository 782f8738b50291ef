package metasim.lab;

import java.nio.file.Path;
import metasim.lab.recording.RecordingFolder;

/** The lab's own folder, and where things are in it. */
record LabHome(Path path) {
  /** The launcher names the folder. Maven runs the tests in it. */
  static LabHome locate() {
    return new LabHome(Path.of(System.getProperty("lab.home", ".")).toAbsolutePath().normalize());
  }

  RecordingFolder recordings() {
    return new RecordingFolder(path.resolve("recordings"));
  }

  Path prediction(String experiment) {
    return path.resolve("experiments").resolve(fileName(experiment) + ".prediction.json");
  }

  Path outOfSample(String recording) {
    return path.resolve("out-of-sample").resolve(fileName(recording) + ".prediction.json");
  }

  Path knownMisses() {
    return path.resolve("known-misses.yaml");
  }

  Path predictedMisses() {
    return path.resolve("predicted-misses.yaml");
  }

  Path accuracyPage() {
    return path.resolveSibling("docs").resolve("accuracy.md");
  }

  static String fileName(String experiment) {
    return experiment.replaceAll("[^\\w-]", "-");
  }
}
