package metasim.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import metasim.reports.OutputFolder;
import metasim.studies.plan.Axis;
import metasim.studies.plan.Seeds;
import metasim.studies.plan.Subject;
import metasim.studies.search.Calibrator;
import metasim.studies.search.FitTarget;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "calibrate",
    description =
        "Fits scenario values to an observed series or to figures, and writes the fitted scenario.",
    footer = {
      "  metasim calibrate my.yaml --fit fleets.checkout.count=50..2000 --observed grafana.csv",
      "  metasim calibrate refresh-storm --fit fleets.producers.rate=1..30 \\",
      "    --to fleets.producers.routing_errors=1437"
    })
final class CalibrateCommand extends StudyCommand {
  private static final String FITTED_FILE = "fitted.yaml";
  private static final String MARK =
      "# Written by 'metasim calibrate'. The next calibration into this folder replaces it.\n";

  @Option(
      names = {"--fit", "--vary"},
      paramLabel = "KEY=LOW..HIGH",
      required = true,
      description = "A value to fit, and its range. Repeatable.")
  private List<String> axes = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "METRIC[=VALUE]",
      description =
          "A figure to fit to. Repeatable. Default, without --observed: the scenario's references.")
  private List<String> figures = new ArrayList<>();

  @Mixin private ObservedOptions observed = new ObservedOptions();

  @Override
  int study(Subject subject, Seeds seeds) throws IOException {
    Calibrator calibrator =
        new Calibrator(
            subject,
            seeds,
            Axis.parseAll(axes),
            FitTarget.of(subject, observed.read(terminal()), figures));
    Path fitted = folder(subject).resolve(FITTED_FILE);
    if (Files.exists(fitted)
        && !new String(Files.readAllBytes(fitted), StandardCharsets.UTF_8).startsWith(MARK)) {
      throw new IOException(
          fitted + " was not written by metasim. Choose another folder with --out.");
    }
    int status = resumable(subject, calibrator::run);
    new OutputFolder(folder(subject))
        .writeExtra(
            FITTED_FILE, MARK + calibrator.fittedScenario(folder(subject)).replace(MARK, ""));
    terminal().tell("Fitted scenario: " + fitted);
    return status;
  }
}
