package metasim.reports;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import metasim.reports.content.Reports;
import metasim.reports.html.HtmlReport;
import metasim.reports.page.ChartName;
import metasim.reports.page.Page;
import metasim.reports.text.Markdown;
import metasim.studies.result.StudyResult;

/** Turns a result into the bytes of its files. */
final class Rendering {
  private Rendering() {}

  static Map<OutputFile, byte[]> of(
      StudyResult result, boolean withReport, Illustrator illustrator) {
    if (!withReport) {
      return data(result);
    }
    // On a thread of its own: with two cores, the common pool has only one for the charts.
    CompletableFuture<Map<OutputFile, byte[]>> data =
        CompletableFuture.supplyAsync(() -> data(result), task -> new Thread(task).start());
    Page page = Reports.page(result);
    Map<ChartName, byte[]> images = illustrator.draw(page.figures());
    Map<OutputFile, byte[]> files = new LinkedHashMap<>();
    files.put(OutputFile.REPORT, utf8(HtmlReport.of(page, images)));
    files.putAll(data.join());
    images.forEach((chart, png) -> files.put(OutputFile.of(chart), png));
    return files;
  }

  private static Map<OutputFile, byte[]> data(StudyResult result) {
    Map<OutputFile, byte[]> files = new LinkedHashMap<>();
    files.put(OutputFile.RESULT, utf8(ResultJson.write(result)));
    files.put(OutputFile.SERIES, utf8(CsvTables.series(result)));
    files.put(OutputFile.SERVICES, utf8(CsvTables.services(result)));
    if (result.kind() != StudyResult.Kind.RUN) {
      files.put(OutputFile.COMPARISON, utf8(CsvTables.comparison(result)));
    }
    files.put(OutputFile.MARKDOWN, utf8(Markdown.of(Reports.summary(result))));
    if (!result.expectations().isEmpty()) {
      files.put(OutputFile.JUNIT, utf8(JunitXml.of(result)));
    }
    return files;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
