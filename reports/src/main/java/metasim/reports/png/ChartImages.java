package metasim.reports.png;

import java.util.Optional;
import metasim.reports.chart.Chart;

/** Charts as PNG images. Safe to call from many threads. */
public final class ChartImages {
  /** The text chunk near the start of every image, which names the software that made it. */
  public static final String MARK = "Software\0metasim";

  /** A JRE without fonts, or without Java2D, cannot. */
  private static final boolean CAN_DRAW_TEXT = canDrawText();

  private ChartImages() {}

  /** The chart as a PNG file's bytes; empty if this JRE cannot draw text. */
  public static Optional<byte[]> png(Chart chart) {
    return CAN_DRAW_TEXT ? Optional.of(Canvas.draw(chart)) : Optional.empty();
  }

  private static boolean canDrawText() {
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    try {
      return Theme.widthOf("metasim") > 0;
    } catch (RuntimeException | LinkageError | InternalError noFonts) {
      // Which of these is thrown depends on the JDK, and on which native library is missing.
      return false;
    }
  }
}
