package metasim.scenarios;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import metasim.scenarios.tree.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as people save it: UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
 * Every line of the result ends in a line feed alone. A file that cannot be read gives an {@link
 * InvalidScenarioException}.
 */
public final class TextFiles {
  private static final int SNIFFED_BYTES = 512;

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
    String text = decode(bytes);
    if (text.indexOf('\0') >= 0) {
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

  /**
   * Detectors that guess by statistics misread UTF-8 that has few accents, or miss UTF-16 without a
   * mark.
   */
  private static String decode(byte[] bytes) {
    Charset wide = utf16Order(bytes);
    if (wide != null) {
      return new String(bytes, wide);
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }

  /** Without a mark, UTF-16 shows in that every other byte of Latin text is zero. */
  private static @Nullable Charset utf16Order(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    int length = Math.min(bytes.length, SNIFFED_BYTES);
    int[] zeros = new int[2];
    for (int index = 0; index < length; index++) {
      zeros[index % 2] += bytes[index] == 0 ? 1 : 0;
    }
    if (mark == 0xfffe || zeros[1] > length / 4) {
      return StandardCharsets.UTF_16LE;
    }
    return mark == 0xfeff || zeros[0] > length / 4 ? StandardCharsets.UTF_16BE : null;
  }
}
