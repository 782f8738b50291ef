package metasim.scenarios;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.CharsetDetector;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import metasim.scenarios.tree.Origin;

/**
 * Reads text in whichever encoding it was saved, with or without a byte order mark. Every line of
 * the result ends in a line feed alone. A file that cannot be read gives an {@link
 * InvalidScenarioException}.
 */
public final class TextFiles {

  private TextFiles() {}

  public static String read(Path file) {
    return read(file, Limits.FILE_BYTES);
  }

  public static String read(Path file, int bytesMax) {
    Origin origin = Origin.of(file.toString(), 0);
    if (Files.isDirectory(file)) {
      throw origin.failure("", "is a folder, not a file", "");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), bytesMax);
    } catch (NoSuchFileException e) {
      throw origin.failure("", "no such file", "");
    } catch (AccessDeniedException e) {
      throw origin.failure("", "cannot be read: permission denied", "");
    } catch (IOException e) {
      throw origin.failure("", "cannot be read: " + e.getMessage(), "");
    }
  }

  /** Leaves the stream open. */
  public static String read(InputStream in, String name, int bytesMax) {
    Origin origin = Origin.of(name, 0);
    byte[] bytes;
    try {
      bytes = in.readNBytes(bytesMax + 1);
    } catch (IOException e) {
      throw origin.failure("", "cannot be read: " + e.getMessage(), "");
    }
    if (bytes.length > bytesMax) {
      throw origin.failure("", "is larger than the limit of " + (bytesMax >> 20) + " MiB", "");
    }
    String text = new CharsetDetector().getString(bytes, "UTF-8");
    if (text == null || text.indexOf('\0') >= 0) {
      throw origin.failure("", "is not a text file", "save it as plain text, in UTF-8");
    }
    return normalise(text);
  }

  /** A UTF-8 file of the product's own, found as {@link Class#getResource} finds it. */
  public static String resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return normalise(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Drops byte order marks and DOS's end-of-file mark, and unifies line ends. */
  static String normalise(String text) {
    return text.replace("\ufeff", "")
        .replace("\u001a", "")
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }
}
