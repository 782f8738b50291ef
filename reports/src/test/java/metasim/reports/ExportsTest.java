package metasim.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import metasim.core.result.Metric;
import metasim.reports.content.Reports;
import metasim.reports.text.Markdown;
import metasim.studies.result.StudyResult;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ExportsTest {
  @Test
  void seriesHaveARowForEachBinAndAColumnForEachSeries() throws IOException {
    List<CSVRecord> rows = parse(CsvTables.series(new MadeUp().result()));

    assertThat(rows).hasSize(120);
    assertThat(rows.get(21).toMap())
        .containsEntry("time_s", "5.25")
        .containsEntry("variant", "base")
        .containsEntry("metadata_qps", "4790")
        .containsEntry("metadata_qps_1s_p90", "5269")
        .containsEntry("stalled_clients:checkout", "300");
  }

  @Test
  void theComparisonHasEachVariantsDifferenceAndVerdict() throws IOException {
    MadeUp study = new MadeUp().refused("bad", "acks must be 0, 1 or \"all\"");
    study.variant("tuned", Map.of("retries", "-1"), Map.of(Metric.PEAK_QPS, 670.0));

    List<CSVRecord> rows = parse(CsvTables.comparison(study.result()));

    assertThat(rows).allMatch(CSVRecord::isConsistent);
    assertThat(rows.get(1).get("refused")).isEqualTo("acks must be 0, 1 or \"all\"");
    assertThat(rows.get(2).toMap())
        .containsEntry("retries", "-1")
        .containsEntry("peak_qps", "670")
        .containsEntry("peak_qps_diff", "-4120")
        .containsEntry("peak_qps_verdict", "better");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=cmd|' /C calc'!A0", "+1+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "=1,\n=2"})
  void aNameNeverBecomesAFormula(String name) throws IOException {
    StudyResult result =
        new MadeUp().named(name).variant(name, Map.of(name, name), Map.of()).result();

    for (String csv : List.of(CsvTables.series(result), CsvTables.comparison(result))) {
      List<String> cells =
          CSVFormat.RFC4180.parse(new StringReader(csv)).stream()
              .flatMap(CSVRecord::stream)
              .toList();
      assertThat(cells).contains("'" + name).doesNotContain(name);
    }
  }

  @Test
  void aNameWithASemicolonIsQuotedForSpreadsheetsThatSplitThere() {
    StudyResult result = new MadeUp().variant("a;=\"b\" ", Map.of(), Map.of()).result();

    assertThat(CsvTables.comparison(result)).contains("\nbase,,", "\n\"a;=\"\"b\"\" \",,");
  }

  @Test
  void eachExpectationIsATestCase() throws Exception {
    MadeUp study = new MadeUp().named("<a & \u0007b>").expecting("peak_qps < 1000", false);
    String xml = JunitXml.of(study.expecting("storm_s > 1", true).result());

    Element suites =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)))
            .getDocumentElement();
    Element suite = (Element) suites.getElementsByTagName("testsuite").item(0);
    Element failure = (Element) suite.getElementsByTagName("failure").item(0);
    assertThat(suite.getAttribute("name")).isEqualTo("<a &  b>");
    assertThat(suite.getAttribute("tests")).isEqualTo("2");
    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    assertThat(failure.getAttribute("message")).isEqualTo("expected peak_qps < 1000, found 4790");
  }

  @Test
  void markdownKeepsANameInItsCell() {
    MadeUp study =
        new MadeUp().variant("a|b <img> [x](y) `z`", Map.of(), Map.of(Metric.PEAK_QPS, 670.0));

    assertThat(Markdown.of(Reports.summary(study.result())))
        .contains("| a\\|b &lt;img&gt; \\[x\\](y) \\`z\\` | 670 (better) | 10.5 |")
        .doesNotContain("<img>");
  }

  @Test
  void theSummaryIsPlainAsciiUnlessColourIsAskedFor() {
    StudyResult result =
        new MadeUp().named("a\033[2Jb").expecting("peak_qps < 1000", false).result();

    assertThat(TextSummary.of(result, false))
        .matches("[ -~\n]*")
        .containsPattern("peak_qps +4,790 +4,742 to 4,838")
        .containsPattern("peak_qps < 1000 +4790 +FAILED");
    assertThat(TextSummary.of(result, true))
        .contains("\033[31mFAILED\033[0m")
        .doesNotContain("\033[2J");
  }

  @Test
  void theSummaryOfALargeGridStaysShort() {
    String summary = TextSummary.of(new MadeUp().grid(20, 10).result(), false);

    assertThat(summary.lines()).hasSizeLessThan(70).allMatch(line -> line.length() <= 100);
  }

  private static List<CSVRecord> parse(String csv) throws IOException {
    return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).getRecords();
  }
}
