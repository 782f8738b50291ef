package metasim.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import metasim.studies.result.StudyResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultJsonTest {
  private final StudyResult result =
      new MadeUp().named("café").grid(2, 2).refused("bad", "acks must be 0, 1 or all").result();

  @TempDir private Path folder;

  @Test
  void hasTheFieldsThatScriptsDependOn() throws IOException {
    JsonNode json = new ObjectMapper().readTree(ResultJson.write(result));

    assertThat(json.path("format").asInt()).isEqualTo(1);
    assertThat(json.path("seeds")).hasToString("[1,2,3]");
    assertThat(json.at("/variants/0/name").asText()).isEqualTo("base");
    assertThat(json.at("/variants/0/overrides")).hasToString("{}");
    assertThat(json.at("/variants/0/metrics/peak_qps/median")).hasToString("4790");
    assertThat(json.at("/variants/0/fleets/café/peak_qps/values"))
        .hasToString("[4742.1,4790,4837.9]");
    assertThat(json.has("observed")).isFalse();
  }

  @Test
  void readsBackWhatItWrote() throws IOException {
    assertThat(read(ResultJson.write(result))).isEqualTo(result);
    assertThat(ResultJson.read(folder)).isEqualTo(result);
  }

  @Test
  void readsAFileThatAWindowsShellSavedAsUtf16() throws IOException {
    Path file = folder.resolve("saved.json");
    Files.writeString(file, ResultJson.write(result), StandardCharsets.UTF_16);

    assertThat(ResultJson.read(file)).isEqualTo(result);
  }

  @Test
  void ignoresFieldsThatALaterReleaseAdded() throws IOException {
    assertThat(read(ResultJson.write(result).replaceFirst("\\{", "{\"new\": 1,")))
        .isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1        | "format": 2      | format 2 is newer than this metasim reads
          "format": 1,       | ''               | has no "format" number
          "seeds": [1,2,3],  | ''               | seeds is missing
          "fleet_errors"     | "renamed"        | variants.0.fleet_errors is missing
          "median": 4790,    | ''               | variants.0.metrics.peak_qps.median is missing
          "seeds": [1,2,3]   | "seeds": [null]  | seeds.0 is missing
          "seeds": [1,2,3]   | "seeds": []      | seeds is missing
          "low": [180,       | "low": [         | part of a series is missing
          "differences": {}  | "differences": 1 | variants.0.differences has the wrong type
          "storm_s"          | "renamed"        | storm_s of base is missing
          "median": 4790     | "median": "lots" | variants.0.metrics.peak_qps.median has the wrong type
          "timeline"         | "renamed"        | the timeline of base is missing
          "values": [200,    | "values": [      | part of a series of base is missing
          "kind":            | kind             | result.json:3: not valid JSON
          """)
  void saysWhatIsWrongWithAFile(String original, String edited, String message) {
    String text = ResultJson.write(result).replace(original, edited);

    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InvalidResultException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAnEmptyOrMissingFile() {
    assertThatThrownBy(() -> ResultJson.read(folder)).hasMessageContaining("no such file");
    assertThatThrownBy(() -> read("")).isInstanceOf(InvalidResultException.class);
  }

  private StudyResult read(String text) throws IOException {
    return ResultJson.read(Files.writeString(folder.resolve("result.json"), text));
  }
}
