package metasim.reports.png;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes an image as a PNG file that holds {@link ChartImages#MARK}. */
final class PngFile {
  private static final String METADATA_FORMAT = "javax_imageio_png_1.0";

  /**
   * The least compression but for none. The default takes 40 % longer and saves a fifth of the
   * bytes.
   */
  private static final float QUICK_COMPRESSION = 0.85f;

  private PngFile() {}

  static byte[] of(BufferedImage image) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    options.setCompressionQuality(QUICK_COMPRESSION);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      metadata.mergeTree(METADATA_FORMAT, mark());
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, metadata), options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }

  private static IIOMetadataNode mark() {
    IIOMetadataNode entry = new IIOMetadataNode("tEXtEntry");
    entry.setAttribute("keyword", "Software");
    entry.setAttribute("value", "metasim");
    IIOMetadataNode root = new IIOMetadataNode(METADATA_FORMAT);
    root.appendChild(new IIOMetadataNode("tEXt")).appendChild(entry);
    return root;
  }
}
