package metasim.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import metasim.core.result.Metric;
import metasim.reports.content.Reports;
import metasim.reports.html.HtmlReport;
import metasim.reports.text.Markdown;
import metasim.scenarios.ScenarioDocument;
import metasim.studies.result.Required;
import metasim.studies.result.StudyResult;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Results that users have stored must open, whole, in every later release. Release 0.1.0 wrote each
 * sample, with the command that the sample holds. Never rewrite them.
 */
class StoredResultsTest {
  private static final Path SAMPLES = Path.of("src/test/resources/format-1");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final CSVFormat CSV = CSVFormat.RFC4180.builder().setHeader().get();

  static List<String> samples() {
    return List.of("run", "incidents", "compare", "tune", "headroom", "calibrate");
  }

  static Stream<Metric> optionalMetrics() {
    return Stream.of(Metric.values()).filter(metric -> !Required.METRICS.contains(metric));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void opensWholeAndGivesAReportAndItsScenario(String command, @TempDir Path out)
      throws IOException {
    Path file = SAMPLES.resolve(command + ".json");
    JsonNode stored = JSON.readTree(file.toFile());
    StudyResult result = ResultJson.read(file);
    new OutputFolder(out).write(result, true);

    assertKept("", stored, JSON.readTree(out.resolve("result.json").toFile()));
    assertThat(out.resolve("report.html")).content().contains("checkout");
    assertThat(ScenarioDocument.of(stored.get("scenario"), "stored").resolve().scenario().fleets())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"sample.yaml, run.json", "incidents.yaml, incidents.json"})
  void aStoredScenarioStillMeansWhatItDid(String scenario, String result) throws IOException {
    JsonNode resolved =
        ScenarioDocument.load(SAMPLES.resolve(scenario).toString()).resolve().json();

    assertKept(
        "",
        JSON.readTree(SAMPLES.resolve(result).toFile()).get("scenario"),
        JSON.readTree(resolved.toString()));
  }

  /** To a report, a file without a metric looks like one that is older than the metric. */
  @ParameterizedTest
  @MethodSource("optionalMetrics")
  void aMetricThatAFileLacksIsShownAsNotRecorded(Metric metric, @TempDir Path folder)
      throws IOException {
    String key = metric.key();
    for (String sample : samples()) {
      StudyResult result = ResultJson.read(without(key, sample, folder));
      Document html = Jsoup.parse(HtmlReport.of(Reports.page(result), Map.of()));
      String text = TextSummary.of(result, false);
      String markdown = Markdown.of(Reports.summary(result));

      assertThat(html.text() + text + markdown + JunitXml.of(result)).doesNotContain("NaN", "n/a");
      assertThat(ResultJson.write(result)).doesNotContain('"' + key + "\":");
      assertThat(CSVParser.parse(CsvTables.comparison(result), CSV).getRecords().get(0).get(key))
          .isEqualTo("not recorded");
      if (result.kind() == StudyResult.Kind.RUN) {
        assertThat(text)
            .containsPattern(" " + key + " +not recorded +not recorded +not recorded\n");
        assertThat(markdown).contains("`" + key + "` | not recorded |");
      }
      if (result.kind() == StudyResult.Kind.RUN || result.kind() == StudyResult.Kind.COMPARE) {
        assertThat(html.select("tr:has(code:matches(^" + key + "$)) td").eachText())
            .containsOnly("not recorded");
      }
    }
  }

  @Test
  void anIncidentsFigureThatAFileLacksIsNotShownAsZero(@TempDir Path folder) throws IOException {
    StudyResult result = ResultJson.read(without("routing_errors", "incidents", folder));
    Document html = Jsoup.parse(HtmlReport.of(Reports.page(result), Map.of()));

    assertThat(html.select("tr:contains(crash broker-1)").text()).contains("not recorded");
    assertThat(html.text()).contains("routing errors were not recorded");
  }

  @ParameterizedTest
  @FieldSource("metasim.studies.result.Required#METRICS")
  void aFileWithoutAMetricThatTheFindingNeedsIsDamaged(Metric metric, @TempDir Path folder)
      throws IOException {
    Path file = without(metric.key(), "compare", folder);

    assertThatThrownBy(() -> ResultJson.read(file))
        .isInstanceOf(InvalidResultException.class)
        .hasMessageContaining(metric.key() + " of base is missing");
  }

  private static Path without(String key, String sample, Path folder) throws IOException {
    JsonNode stored = JSON.readTree(SAMPLES.resolve(sample + ".json").toFile());

    while (stored.findParent(key) instanceof ObjectNode parent) {
      parent.remove(key);
    }
    return Files.writeString(folder.resolve("result.json"), stored.toString());
  }

  /** A later release may add fields. */
  private static void assertKept(String path, JsonNode stored, JsonNode written) {
    if (stored.isObject()) {
      stored
          .properties()
          .forEach(
              field ->
                  assertKept(
                      path + "/" + field.getKey(), field.getValue(), written.path(field.getKey())));
    } else if (stored.isArray()) {
      for (int index = 0; index < stored.size(); index++) {
        assertKept(path + "/" + index, stored.get(index), written.path(index));
      }
    } else {
      assertThat(written.toString()).as(path).isEqualTo(stored.toString());
    }
  }
}
