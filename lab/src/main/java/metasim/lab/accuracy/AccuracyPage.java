package metasim.lab.accuracy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import metasim.core.settings.Mode;
import metasim.lab.agreement.Cell;
import metasim.lab.agreement.KnownMisses;
import metasim.lab.agreement.Prediction;
import metasim.lab.agreement.Replay;
import metasim.lab.agreement.Score;
import metasim.lab.recording.Fleet;
import metasim.lab.recording.LabException;
import metasim.lab.recording.Recording;
import metasim.lab.recording.Setup;
import metasim.reports.png.ChartImages;

/** Brings the generated parts of the accuracy page up to date, and draws its charts beside it. */
public final class AccuracyPage {
  private static final String CHARTS = "accuracy";

  private final Path file;
  private final Page page;
  private final MissTable misses;
  private final MissTable predictedMisses;
  private final List<Cell> allCells = new ArrayList<>();
  private final List<List<String>> scores = new ArrayList<>();
  private final StringBuilder recordings = new StringBuilder();
  private final PredictionList predictions = new PredictionList();
  private final PredictionList outOfSample = new PredictionList();

  public AccuracyPage(Path file, KnownMisses ofModel, KnownMisses ofPredictions)
      throws IOException {
    this.file = file;
    this.page = new Page(Files.readString(file));
    this.misses = new MissTable(ofModel);
    this.predictedMisses = new MissTable(ofPredictions);
  }

  /** Adds how today's model does. */
  public void add(Replay replay) throws IOException {
    Recording recording = replay.recording();
    List<Cell> cells = replay.cells();
    String name = Page.escape(recording.name());
    allCells.addAll(cells);
    misses.add(recording.name(), cells);
    Setup setup = recording.setup();
    scores.add(
        List.of(
            name,
            Page.escape(setup.kafkaVersion())
                + (setup.mode() == Mode.KRAFT ? " KRaft" : " ZooKeeper"),
            Integer.toString(recording.runs().size()),
            Score.of(cells).toString()));
    recordings.append("### ").append(name).append("\n\n").append(CellGrid.of(cells)).append('\n');
    for (Overlay overlay : Overlay.values()) {
      recordings.append(draw(overlay, replay));
    }
  }

  /** Adds how a prediction did that was made before the recording. */
  public void addPrediction(Recording recording, Prediction prediction) {
    add(predictions, recording.name(), prediction.against(recording));
  }

  /** Adds how a model did on a recording that it was not built from. */
  public void addOutOfSample(Recording recording, Prediction prediction) {
    add(outOfSample, recording.name(), prediction.against(recording));
  }

  private void add(PredictionList list, String recording, List<Cell> cells) {
    list.add(recording, cells);
    predictedMisses.add(recording, cells);
  }

  /** Returns how many misses have no explanation. */
  public long write() throws IOException {
    List<List<String>> rows = new ArrayList<>(scores);
    rows.add(List.of("**All**", "", "", "**" + Score.of(allCells) + "**"));
    Page fresh =
        page.withBlock(
                "scores",
                Page.table(List.of("Recording", "Cluster", "Real runs", "Cells that agree"), rows)
                    + "\n"
                    + byClient())
            .withBlock("leniency", leniency())
            .withBlock("misses", misses.markdown())
            .withBlock("predictions", predictions.markdown())
            .withBlock("out of sample", outOfSample.markdown())
            .withBlock("misses of the predictions", predictedMisses.markdown())
            .withBlock("recordings", recordings.toString().strip() + "\n");
    Files.writeString(file, fresh.text());
    return misses.unexplained() + predictedMisses.unexplained();
  }

  private String leniency() {
    return "By the percentages and the 1 s alone, without the range and the noise, "
        + Score.strict(allCells)
        + " cells agree. "
        + allCells.stream().filter(Cell::isZeroOnBothSides).count()
        + " cells compare 0 with 0.\n";
  }

  private String byClient() {
    Map<String, List<Cell>> groups =
        allCells.stream()
            .collect(
                Collectors.groupingBy(
                    cell -> client(cell.fleet()), TreeMap::new, Collectors.toList()));
    return Page.table(
        List.of("Client", "Cells that agree"),
        groups.entrySet().stream()
            .map(group -> List.of(group.getKey(), Score.of(group.getValue()).toString()))
            .toList());
  }

  private static String client(Fleet fleet) {
    return Page.escape(fleet.library() + "-" + fleet.version())
        + " "
        + fleet.role().name().toLowerCase(Locale.ROOT);
  }

  private String draw(Overlay overlay, Replay replay) throws IOException {
    String image =
        CHARTS
            + "/"
            + replay.recording().name().replaceAll("[^\\w-]", "-")
            + "-"
            + overlay.name().toLowerCase(Locale.ROOT)
            + ".png";
    Files.createDirectories(file.resolveSibling(CHARTS));
    Files.write(
        file.resolveSibling(image),
        ChartImages.png(overlay.chart(replay))
            .orElseThrow(() -> new LabException("this JRE has no fonts to draw charts with")));
    return "![" + overlay.quantity() + ", real and simulated](" + image + ")\n\n";
  }
}
