package metasim.lab.recording;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Reads and writes the lab's JSON files, gzipped if their names end in {@code .gz}. */
public final class JsonFiles {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .build();

  private JsonFiles() {}

  public static <T> T read(Path file, Class<T> type) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = isGzipped(file) ? new GZIPInputStream(raw) : raw) {
      T value = MAPPER.readValue(in, type);
      if (value == null) {
        throw new LabException(file + ": holds nothing but null");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new LabException(file + describe(e), e);
    } catch (NoSuchFileException e) {
      throw new LabException(file + ": no such file", e);
    } catch (IOException e) {
      throw new LabException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** Replaces the file in one step. Only a file that is not gzipped is laid out for reading. */
  public static void write(Path file, Object value) throws IOException {
    Path partial = file.toAbsolutePath().resolveSibling(file.getFileName() + ".partial");
    Files.createDirectories(partial.getParent());
    try (OutputStream out = Files.newOutputStream(partial)) {
      if (isGzipped(file)) {
        MAPPER.writeValue(new GZIPOutputStream(out), value);
      } else {
        MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, value);
      }
    }
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static String text(Object value) {
    return MAPPER.valueToTree(value).toString();
  }

  private static boolean isGzipped(Path file) {
    return file.toString().endsWith(".gz");
  }

  private static String describe(JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    Throwable cause = e.getCause();
    String why =
        e instanceof ValueInstantiationException && cause != null
            ? cause.getMessage()
            : e.getOriginalMessage();
    return (at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr()) + ": " + why;
  }
}
