package metasim.reports.png;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jspecify.annotations.Nullable;

/** Text on a plot that never overlaps, which JFreeChart's own labels do not promise. */
record Labels(Graphics2D graphics, XYPlot plot, Rectangle2D area, List<Rectangle2D> taken) {
  private static final int LINE_HEIGHT = 12;

  /** Has {@code writer} called once the plot is laid out. */
  static void addTo(XYPlot target, Consumer<Labels> writer) {
    target.addAnnotation(
        new AbstractXYAnnotation() {
          @Override
          public void draw(
              Graphics2D graphics,
              XYPlot plot,
              Rectangle2D area,
              ValueAxis x,
              ValueAxis y,
              int rendererIndex,
              @Nullable PlotRenderingInfo info) {
            Shape clip = graphics.getClip();
            graphics.setClip(null);
            graphics.setFont(Theme.TEXT);
            writer.accept(new Labels(graphics, plot, area, new ArrayList<>()));
            graphics.setClip(clip);
          }
        });
  }

  double pixelX(double value) {
    return plot.getDomainAxis().valueToJava2D(value, area, plot.getDomainAxisEdge());
  }

  double pixelY(double value) {
    return plot.getRangeAxis().valueToJava2D(value, area, plot.getRangeAxisEdge());
  }

  void keepClear(Rectangle2D box) {
    taken.add(box);
  }

  /** Writes the text if it has room there, and says whether it had. */
  boolean write(String text, double left, double middle, Color colour) {
    Rectangle2D box =
        new Rectangle2D.Double(
            left, middle - LINE_HEIGHT / 2.0, Theme.widthOf(text) + 4, LINE_HEIGHT);
    if (left < 0 || box.getMaxX() > Canvas.WIDTH || taken.stream().anyMatch(box::intersects)) {
      return false;
    }
    taken.add(box);
    graphics.setPaint(colour);
    graphics.drawString(text, (float) left, (float) middle + 4);
    return true;
  }
}
