package metasim.lab;

import java.io.IOException;
import java.nio.file.Path;
import metasim.lab.agreement.Replay;
import metasim.lab.experiment.Experiment;
import metasim.lab.experiment.Recorder;
import metasim.lab.recording.JsonFiles;
import metasim.lab.recording.LabException;
import metasim.lab.recording.Recording;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "record",
    description = "Play a scenario on real Kafka, on loopback, and compare it with the simulation.")
final class RecordCommand extends ExperimentCommand {
  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs to keep. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "A new .json or .json.gz file. Default: out/NAME.json.gz.")
  @Nullable Path out;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the random wait in each run. Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  @Option(
      names = "--resume",
      description = "Add runs to the output file, on a new cluster, until it has --runs.")
  boolean resume;

  @Option(
      names = "--keep-busy-runs",
      description = "Keep the runs in which the CPU was too busy to trust.")
  boolean keepBusyRuns;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runs < 1) {
      throw new LabException("--runs must be at least 1");
    }
    Experiment experiment = experiment();
    Path output =
        out != null ? out : Path.of("out", LabHome.fileName(experiment.plan().name()) + ".json.gz");
    Recording recording =
        new Recorder(home.path(), runs, seed, keepBusyRuns, this::tell)
            .record(experiment, soFar(experiment.plan(), output), output);
    tell("Wrote " + output);
    printCells(recording.name(), Replay.of(recording).cells(), cell -> true);
    return 0;
  }

  private Recording soFar(Recording plan, Path output) {
    if (!resume) {
      unused(output);
      return plan;
    }
    Recording earlier = JsonFiles.read(output, Recording.class);
    if (!earlier.isSameExperimentAs(plan)) {
      throw new LabException(output + " records another experiment: name a new file with --out");
    }
    if (earlier.runs().size() >= runs) {
      throw new LabException(output + " has " + earlier.runs().size() + " runs: raise --runs");
    }
    return earlier;
  }
}
