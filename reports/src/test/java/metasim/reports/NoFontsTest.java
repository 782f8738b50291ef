package metasim.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Fonts are found once in a process, so each case needs a process of its own. */
class NoFontsTest {
  @TempDir private Path folder;

  public static void main(String[] arguments) throws IOException {
    Renderer.warmUp(true);
    new OutputFolder(Path.of(arguments[0])).write(new MadeUp().result(), true);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aHostWithoutFontsStillGetsItsResultsAndAReport() throws Exception {
    assertUsableWith("-Duser.home=" + folder);
  }

  @Test
  void soDoesARuntimeWithoutJava2d() throws Exception {
    assertUsableWith("--limit-modules=java.base,java.xml,java.logging");
  }

  private void assertUsableWith(String option) throws Exception {
    Path out = folder.resolve("out");
    Path log = folder.resolve("log");
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            option,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            NoFontsTest.class.getName(),
            out.toString());
    Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
    java.environment().put("FONTCONFIG_FILE", noFonts.toString());

    int status = java.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();

    assertThat(status).as(Files.readString(log)).isZero();
    assertThat(ResultJson.read(out)).isEqualTo(new MadeUp().result());
    assertThat(Files.readString(out.resolve("report.html")))
        .contains("has no fonts", "Clients took 10.5 s to recover", "highest 4,790")
        .doesNotContain("<img");
  }
}
