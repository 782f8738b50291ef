package metasim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final StringWriter err = new StringWriter();
  private long nowMs;

  @Test
  void theTimeLeftCountsOnlyRunsThatWereSimulated() {
    ProgressBar bar = bar(true);
    IntStream.range(0, 50).forEach(run -> bar.restore());
    nowMs = 10_000;
    bar.advance(10);
    assertThat(err.toString()).endsWith("60 % of 100 runs, about 40 s left");
  }

  @Test
  void aLogFileGetsNoBar() {
    try (ProgressBar bar = bar(false)) {
      nowMs = 10_000;
      bar.advance(10);
    }
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void aLogFileGetsALineEveryHalfMinute() {
    try (ProgressBar bar = bar(false)) {
      for (nowMs = 1_000; nowMs < 70_000; nowMs += 1_000) {
        bar.advance(1);
      }
    }
    assertThat(err.toString().lines())
        .hasSize(2)
        .last()
        .asString()
        .endsWith("60 % of 100 runs, about 40 s left");
  }

  private ProgressBar bar(boolean screen) {
    PrintWriter writer = new PrintWriter(err);
    ProgressBar bar =
        new ProgressBar(new Terminal(writer, writer, screen, screen, false), () -> nowMs);
    bar.plan(100);
    return bar;
  }
}
