package metasim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import metasim.core.kernel.LimitReachedException;
import metasim.scenarios.ScenarioDocument;
import metasim.scenarios.ScenarioSchema;
import metasim.studies.runs.Simulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path folder;
  private Path scenario;
  private List<Object> quick;

  @BeforeEach
  void writeScenario() throws IOException {
    scenario = Files.writeString(folder.resolve("small.yaml"), Invocation.SMALL);
    quick = List.of(scenario, "--no-report", "--out", folder.resolve("out"));
  }

  @Test
  void jsonIsAloneOnStandardOutputAndEqualsTheFile() throws IOException {
    Invocation run =
        Invocation.of(
                "run",
                quick,
                "--json",
                "--seed",
                7,
                "--runs",
                3,
                "--set",
                "reconnect.backoff.ms=50")
            .exits(0);
    JsonNode result = run.json();
    assertThat(result.get("seeds")).hasToString("[7,8,9]");
    assertThat(result.at("/variants/0/fleets/checkout/peak_qps/values")).hasSize(3);
    assertThat(result.get("command").asText())
        .isEqualTo("metasim run small.yaml --set reconnect.backoff.ms=50 --seed 7 --runs 3");
    assertThat(folder.resolve("out/result.json")).hasContent(run.out());
    assertThat(folder.resolve("out/report.html")).doesNotExist();
    assertThat(run.err()).containsOnlyOnce("is set without reconnect.backoff.max.ms");
  }

  @Test
  void aSecretOnTheCommandLineReachesNoOutput() {
    Invocation run =
        Invocation.of("run", quick, "--json", "--runs", 1, "--set", "sasl.jaas.config=FAKE-SECRET")
            .exits(0);
    Invocation compare =
        Invocation.of("compare", quick, "--vary", "ssl.key.password=FAKE-SECRET,").exits(2);
    assertThat(run.out() + run.err() + compare.err()).doesNotContain("FAKE-SECRET");
  }

  @Test
  void reportRebuildsTheSamePageFromTheResultAlone() throws IOException {
    Invocation.of("run", scenario, "--runs", 2, "--out", folder.resolve("first")).exits(0);
    Path result = Files.copy(folder.resolve("first/result.json"), folder.resolve("result.json"));
    Invocation.of("report", result).exits(0);
    assertThat(folder.resolve("report.html"))
        .hasSameBinaryContentAs(folder.resolve("first/report.html"));
  }

  @Test
  void aFailedExpectationGivesStatusOneAndJunitXml() {
    Invocation.of(
            "run", quick, "--expect", "diagnosis = self-healing", "--expect", "diagnosis != stuck")
        .exits(0);
    Invocation.of("run", quick, "--expect", "recovery_s < 0.5").exits(1);
    assertThat(folder.resolve("out/junit.xml")).content().contains("<failure");
  }

  @Test
  void aBundledScenarioSaysThatItsExpectationsAreSkippedUnlessTheyAreReplaced() throws IOException {
    List<Object> run =
        List.of(
            "run",
            "broker-crash",
            "--runs",
            1,
            "--json",
            "--no-report",
            "--out",
            folder,
            "--set",
            "fleets.*.count=2");
    Invocation skipped = Invocation.of(run).exits(0);
    assertThat(skipped.err()).contains("expect lines of broker-crash are not checked");
    assertThat(skipped.json().get("expectations")).isEmpty();
    assertThat(Invocation.of(run, "--set", "expect=[records < 0]").exits(1).err())
        .doesNotContain("not checked");
  }

  @Test
  void everyVariantThatUndoesAnOverrideIsNamed() throws IOException {
    Files.writeString(
        scenario, Invocation.SMALL + "variants: {one: {linger.ms: 1}, two: {linger.ms: 2}}");
    for (List<?> command :
        List.of(
            List.of("check", scenario),
            List.of("compare", scenario, "--runs", 1, "--no-report", "--out", folder))) {
      assertThat(Invocation.of(command, "--set", "linger.ms=9").exits(0).err())
          .contains("linger.ms: the variant one", "linger.ms: the variant two");
    }
  }

  @ParameterizedTest
  @CsvSource({"headroom, --expect=records>0", "calibrate, --to=records=150"})
  void aSearchOverASettingThatTheModelLeavesOutWarns(String command, String goal) {
    assertThat(
            Invocation.of(command, quick, "--runs", 1, "--vary", "send.buffer.bytes=1..3", goal)
                .exits(0)
                .err())
        .contains("not used by the model: send.buffer.bytes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run|--runs=0|--runs must be",
        "run|--threads=0|--threads must be",
        "run|--seed=x|--seed",
        "run|--run=3|--runs",
        "run|--set=retry.backof.ms=1|retry.backoff.ms",
        "run|--expect=fleets.nope.peak_qps<1|nope",
        "run|--expect=peak<1|peak_qps",
        "run|--window=1m|--observed",
        "run|--observed=missing.csv|missing.csv",
        "compare|--runs=2|nothing to compare",
        "headroom|--vary=fleets.checkout.count=1,2|needs one range",
        "calibrate|--fit=fleets.checkout.count=1..9|nothing to fit to"
      })
  void badInputIsExplainedBeforeAnyRun(String command, String option, String message) {
    Invocation refused =
        Invocation.with(failing(new IllegalStateException()), command, quick, option).exits(2);
    assertThat(refused.err()).contains(message);
    assertThat(refused.out()).isEmpty();
  }

  @Test
  void limitsAndBugsEndInAMessageAndStatusThree() {
    assertThat(
            Invocation.with(failing(new LimitReachedException("too many events")), "run", quick)
                .exits(3)
                .err())
        .contains("seed 1: too many events");
    assertThat(
            Invocation.with(failing(new IllegalStateException("oops")), "run", quick)
                .exits(3)
                .err())
        .contains("bug", "oops");
    Simulator greedy =
        (given, seed, options, progress) -> {
          throw new OutOfMemoryError();
        };
    assertThat(Invocation.with(greedy, "run", quick).exits(3).err())
        .contains("out of memory", "--threads");
  }

  @Test
  void anUnusableFolderIsFoundBeforeAnyRun() {
    assertThat(
            Invocation.with(
                    failing(new IllegalStateException()), "run", scenario, "--out", scenario)
                .exits(3)
                .err())
        .contains("small.yaml")
        .doesNotContain("bug");
  }

  @Test
  void aScenariosNameCannotLeadOutOfTheOutputFolder() {
    assertThat(new OutputOptions().folder("../../a b/<c>")).isEqualTo(Path.of("out", "a-b-c"));
  }

  @Test
  void calibrateWritesAScenarioThatRunsButReplacesNoFileOfTheUsers() throws IOException {
    List<Object> calibrate =
        List.of(
            "calibrate", "--runs", 1, "--fit", "fleets.checkout.count=2..9", "--to", "records=150");
    Invocation.of(calibrate, quick).exits(0);
    Path fitted = folder.resolve("out/fitted.yaml");
    assertThat(
            ScenarioDocument.load(fitted.toString()).resolve().scenario().fleets().get(0).count())
        .isBetween(4, 6);
    Files.writeString(fitted, "mine");
    Invocation.of(calibrate, quick).exits(3);
    assertThat(fitted).hasContent("mine");
  }

  @Test
  void traceTellsTheNamedClientsStory() {
    assertThat(
            Invocation.of("trace", scenario, "--client", "checkout-3", "--from", "2s")
                .exits(0)
                .out())
        .startsWith("checkout-3, seed 1")
        .contains("broker-2: connection lost", "for metadata");
    assertThat(Invocation.of("trace", scenario, "--client", "checkout-9").exits(2).err())
        .contains("checkout-1 to checkout-8");
  }

  @Test
  void initLinksItsSchemaAndReplacesNoFile() throws IOException {
    Path copy = folder.resolve("my.yaml");
    Invocation.of("init", "--out", copy).exits(0);
    assertThat(Files.readAllLines(copy).get(0)).endsWith(ScenarioSchema.FILE_NAME);
    assertThat(folder.resolve(ScenarioSchema.FILE_NAME)).isNotEmptyFile();
    assertThat(Invocation.of("list").exits(0).out())
        .contains(ScenarioDocument.load(copy.toString()).resolve().scenario().name());
    Invocation.of("init", "--out", scenario).exits(2);
    assertThat(scenario).hasContent(Invocation.SMALL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "compare",
        "merge",
        "tune",
        "headroom",
        "calibrate",
        "trace",
        "list",
        "init",
        "report"
      })
  void everyCommandsHelpHasItsOwnExamples(String command) {
    assertThat(Invocation.of(command, "--help").exits(0).out())
        .containsSubsequence("Examples:", "  metasim " + command)
        .doesNotContain("\033");
  }

  @Test
  void shellCompletionKnowsEveryCommand() {
    assertThat(Invocation.of("generate-completion").exits(0).out()).contains("headroom", "--shard");
  }

  private static Simulator failing(RuntimeException failure) {
    return (given, seed, options, progress) -> {
      throw failure;
    };
  }
}
