package metasim.cli;

import java.util.function.LongSupplier;
import metasim.studies.runs.Progress;

/**
 * Shows how far a study has come, and how long the rest should take: as a bar, or in a log as a
 * line now and then.
 */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long REDRAW_MS = 200;
  private static final long LOG_LINE_MS = 30_000;
  private static final long FIRST_ESTIMATE_MS = 1_000;
  private static final String CLEAR_LINE = "\r\033[K";

  private final Terminal terminal;
  private final LongSupplier clockMs;
  private final long startMs;
  private long drawnMs;
  private boolean visible;
  private boolean closed;
  private int planned;
  private int restored;
  private double simulated;

  ProgressBar(Terminal terminal) {
    this(terminal, () -> System.nanoTime() / 1_000_000);
  }

  ProgressBar(Terminal terminal, LongSupplier clockMs) {
    this.terminal = terminal;
    this.clockMs = clockMs;
    startMs = clockMs.getAsLong();
    drawnMs = startMs;
  }

  @Override
  public synchronized void plan(int runs) {
    planned = runs;
  }

  @Override
  public synchronized void advance(double runs) {
    simulated += runs;
    long nowMs = clockMs.getAsLong();
    if (terminal.errIsScreen() && !closed && nowMs - drawnMs >= REDRAW_MS) {
      drawnMs = nowMs;
      visible = true;
      draw(line(nowMs - startMs));
    } else if (!terminal.errIsScreen() && !closed && nowMs - drawnMs >= LOG_LINE_MS) {
      drawnMs = nowMs;
      terminal.tell(line(nowMs - startMs));
    }
  }

  @Override
  public synchronized void restore() {
    restored++;
  }

  @Override
  public synchronized void close() {
    if (visible) {
      draw("");
    }
    if (restored > 0 && !closed) {
      terminal.tell("Resumed: " + restored + " runs had been finished before.");
    }
    visible = false;
    closed = true;
  }

  private String line(long elapsedMs) {
    double done = Math.min(planned, simulated + restored);
    int filled = (int) (WIDTH * done / planned);
    String line =
        "["
            + "#".repeat(filled)
            + ".".repeat(WIDTH - filled)
            + "] "
            + (int) (100 * done / planned)
            + " % of "
            + planned
            + (planned == 1 ? " run" : " runs");
    if (elapsedMs < FIRST_ESTIMATE_MS || simulated == 0) {
      return line;
    }
    return line
        + ", about "
        + time(Math.round(Math.ceil((planned - done) / simulated * (double) elapsedMs / 1e3)))
        + " left";
  }

  private static String time(long seconds) {
    if (seconds < 120) {
      return seconds + " s";
    }
    return seconds < 7_200
        ? seconds / 60 + " min"
        : seconds / 3_600 + " h " + seconds / 60 % 60 + " min";
  }

  private void draw(String line) {
    terminal.err().print(CLEAR_LINE + line);
    terminal.err().flush();
  }
}
