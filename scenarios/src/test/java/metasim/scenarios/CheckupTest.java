package metasim.scenarios;

import static metasim.scenarios.Samples.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckupTest {
  private static final String SECRET = "FAKE-SECRET";

  @TempDir Path folder;

  private ScenarioDocument withSettingsFile(String properties, String more, String... overrides)
      throws IOException {
    Files.writeString(folder.resolve("app.properties"), properties);
    Path file =
        Files.writeString(
            folder.resolve("my.yaml"), SMALL + "    config-file: app.properties\n" + more);
    return ScenarioDocument.load(file.toString()).with(Overrides.parse(List.of(overrides)));
  }

  @Test
  void everySettingIsShownWithItsSource() throws IOException {
    ScenarioDocument document =
        withSettingsFile(
            "linger.ms=1\nreconnect.backoff.ms 400\n", "    config: {linger.ms: 15}", "acks=1");

    assertThat(Checkup.of(document, ScenarioDocument.BASE).text())
        .containsPattern("linger.ms +15 +\\S*my.yaml:10\n")
        .containsPattern("reconnect.backoff.ms +400 +\\S*app.properties:2\n")
        .containsPattern(
            "reconnect.backoff.max.ms +400 +derived: reconnect.backoff.ms is set without it\n")
        .containsPattern("acks +1 +override\n")
        .containsPattern("retry.backoff.ms +100 +default of java-4.3\n")
        .contains("my is valid, with 2 warnings: 3 brokers, 1 topic with 6 partitions, 10 clients");
  }

  @Test
  void aSettingsFileIsTakenIntoTheJsonAndFoundFromACopyElsewhere() throws IOException {
    ScenarioDocument document = withSettingsFile("linger.ms=15", "");
    Path elsewhere = Files.createDirectory(folder.resolve("out"));
    Path copy = Files.writeString(elsewhere.resolve("my.yaml"), document.text(elsewhere));

    assertThat(document.resolve().json().at("/fleets/0/config/linger.ms").asInt()).isEqualTo(15);
    assertThat(ScenarioDocument.load(copy.toString()).resolve().json())
        .isEqualTo(document.resolve().json());
  }

  @Test
  void variantsAreCheckedToo() {
    String variants =
        SMALL
            + "variants:\n  tight: {delivery.timeout.ms: 30000}\n  flat: {reconnect.backoff.ms: 9}\n";

    assertThat(Checkup.of(Samples.document(variants), ScenarioDocument.BASE).warnings())
        .satisfiesExactly(
            warning ->
                assertThat(warning).startsWith("variant tight would be refused: my.yaml:10:"),
            warning -> assertThat(warning).startsWith("variant flat: my.yaml:11:"));
    assertThatThrownBy(
            () ->
                Checkup.of(
                    Samples.document(variants + "  big: {fleets.checkout.count: lots}"),
                    ScenarioDocument.BASE))
        .hasMessageStartingWith("my.yaml:12: fleets.checkout.count:");
  }

  @Test
  void noSecretReachesAnyOutput() throws IOException {
    ScenarioDocument document =
        withSettingsFile(
            "sasl.jaas.config=Plain required\n password=\"FAKE-SECRET-1\";\nFAKE-SECRET-2\nssl.key.pasword=FAKE-SECRET-3\n",
            """
                config: {ssl.keystore.password: FAKE-SECRET-4, basic.auth.user.info: 'me:FAKE-SECRET-5'}
            variants:
              other: {ssl.key.password: FAKE-SECRET-6, fleets: {checkout: {config: {sasl.jaas.config: FAKE-SECRET-7}}}}
            """,
            "ssl.truststore.password={FAKE-SECRET-8",
            "cluster.config={ssl.key.password: FAKE-SECRET-9}");
    Checkup checkup = Checkup.of(document, "other");

    assertThat(
            checkup.text()
                + checkup.json()
                + document.resolve().variants().values().stream().map(Overrides::asMap).toList()
                + document.text())
        .contains("ssl.keystore.password")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "    config: {sasl.password: *FAKE-SECRET}",
        "    config: {sasl.password: \"FAKE-SECRET}",
        "    config: {sasl.password: @FAKE-SECRET}",
        "    config: sasl.password=FAKE-SECRET",
        "    sasl.password=FAKE-SECRET: x",
        "    config: [sasl.password=FAKE-SECRET]"
      })
  void noSecretReachesAnErrorMessage(String line) {
    assertThat(Samples.errors(SMALL + line))
        .isNotEmpty()
        .noneMatch(error -> error.contains(SECRET));
  }

  @Test
  void aFleetWhoseNameSoundsSecretKeepsItsOverrides() {
    assertThat(
            Overrides.parse(
                    List.of("fleets.token-service.config.linger.ms=5", "fleets.users.count=7"))
                .asMap()
                .values())
        .containsExactly("5", "7");
  }
}
