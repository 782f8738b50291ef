package metasim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher in an empty checkout, with stand-ins for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path checkout;
  private Path source;
  private String javaOptions = "-Xmx1g -XX:+UseG1GC";

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("my checkout");
    source =
        Files.createDirectories(checkout.resolve("any-module/src/main")).resolve("Source.java");
    Files.createFile(source);
    Files.createFile(checkout.resolve("pom.xml"));
    Files.copy(
        Path.of("../metasim"), checkout.resolve("metasim"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/metasim"));
    tool("mvn", "echo noise; echo built >> builds; sleep 0.2; touch cli/target/metasim.jar");
    tool("java", "printf '<%s>' \"$@\"");
  }

  @Test
  void itBuildsOnceEvenIfTwoStartTogetherAndAgainAfterAChange() throws Exception {
    Process first = start("list");
    Process second = start("list");
    assertThat(List.of(output(first), output(second), output(start("list"))))
        .noneMatch(text -> text.contains("noise"));
    assertThat(checkout.resolve("builds")).hasContent("built");

    Files.setLastModifiedTime(source, FileTime.fromMillis(System.currentTimeMillis() + 5_000));
    output(start("list"));
    assertThat(checkout.resolve("builds")).hasContent("built\nbuilt");
  }

  @Test
  void itPassesArgumentsAndJavaOptionsOnAsTheyAre() throws Exception {
    assertThat(output(start("run", "a b", "*")))
        .contains("<-Xmx1g><-XX:+UseG1GC>")
        .doesNotContain("ParallelGC")
        .endsWith("<run><a b><*>");
  }

  @Test
  void aHeapSizeOfTheUsersReplacesTheLaunchers() throws Exception {
    javaOptions = "";
    assertThat(output(start("list"))).contains("ParallelGC", "-Xmn", "InitialRAMPercentage");

    javaOptions = "-Xmx100m";
    assertThat(output(start("list")))
        .contains("ParallelGC")
        .doesNotContain("-Xmn", "InitialRAMPercentage");
  }

  @Test
  void itBecomesTheJvmSoThatSignalsAndTheExitStatusNeedNoRelay() throws Exception {
    tool("java", "echo $$; exit 2");
    Process launcher = start("run", "wrong.yaml");
    assertThat(launcher.getInputStream()).hasContent(Long.toString(launcher.pid()));
    assertThat(launcher.waitFor()).isEqualTo(2);
  }

  @Test
  void itTakesOverTheLockOfABuildThatWasKilled() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Path home = Files.createDirectories(checkout.resolve("cli/target/launcher"));
    Files.createSymbolicLink(home.resolve("lock"), Path.of(Long.toString(dead.pid())));

    assertThat(output(start("list"))).endsWith("<list>");
  }

  @Test
  void aFailedBuildRunsNothing() throws Exception {
    tool("mvn", "exit 1");
    Process launcher = start("list");
    assertThat(launcher.getInputStream()).isEmpty();
    assertThat(launcher.waitFor()).isEqualTo(3);
  }

  private void tool(String name, String script) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Process start(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("./link"), Arrays.stream(args)).toList())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    builder.environment().put("JAVA_HOME", folder.toString());
    builder.environment().put("JAVA_OPTS", javaOptions);
    return builder.start();
  }

  private static String output(Process launcher) throws IOException, InterruptedException {
    String text = new String(launcher.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(launcher.waitFor()).isZero();
    return text;
  }
}
