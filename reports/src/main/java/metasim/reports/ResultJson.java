package metasim.reports;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import metasim.studies.result.Estimate;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;
import org.jspecify.annotations.Nullable;

/** Writes and reads {@code result.json}. The same result gives the same bytes on any JDK. */
public final class ResultJson {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .defaultLocale(Locale.ROOT)
          .defaultPrettyPrinter(layout())
          // Double.toString changed in JDK 19.
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .annotationIntrospector(new Conventions())
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          // A later release may add fields without raising the format.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(
              new SimpleModule()
                  .addSerializer(Double.class, new WholeNumbers())
                  .addSerializer(double.class, new WholeNumbers()))
          .build();

  private ResultJson() {}

  public static String write(StudyResult result) {
    try {
      return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(result) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a result from its file, or from the folder that holds it.
   *
   * @throws InvalidResultException if it cannot be read, is no result, or has a newer format
   */
  public static StudyResult read(Path fileOrFolder) {
    Path file =
        Files.isDirectory(fileOrFolder)
            ? fileOrFolder.resolve(OutputFile.RESULT.name())
            : fileOrFolder;
    JsonNode tree = parse(file);
    requireKnownFormat(file, tree.path("format"));
    try {
      return MAPPER.treeToValue(tree, StudyResult.class);
    } catch (JsonProcessingException e) {
      throw new InvalidResultException(
          file + ": not a whole result: " + damage(e) + ". Run the scenario again.");
    }
  }

  /** Has Jackson inspect the result's types now, which is most of the cost of the first write. */
  static void prepare() {
    List.of(StudyResult.class, VariantResult.class, Estimate.class).forEach(MAPPER::writerFor);
  }

  private static JsonNode parse(Path file) {
    if (!Files.exists(file)) {
      throw new InvalidResultException(file + ": no such file. Name a result.json.");
    }
    try {
      return MAPPER.readTree(file.toFile());
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new InvalidResultException(
          file
              + (at == null ? "" : ":" + at.getLineNr())
              + ": not valid JSON, or cut short. Name a result.json that metasim wrote.");
    } catch (IOException e) {
      throw new InvalidResultException(file + ": cannot be read: " + e.getMessage());
    }
  }

  private static void requireKnownFormat(Path file, JsonNode format) {
    if (!format.isIntegralNumber() || format.asDouble() < 1) {
      throw new InvalidResultException(
          file + ": has no \"format\" number. Name a result.json that metasim wrote.");
    }
    if (format.asDouble() > StudyResult.FORMAT) {
      throw new InvalidResultException(
          file
              + ": format "
              + format.asText()
              + " is newer than this metasim reads (format "
              + StudyResult.FORMAT
              + "). Upgrade metasim, or run the scenario again with this one.");
    }
  }

  private static String damage(JsonProcessingException problem) {
    if (problem instanceof ValueInstantiationException && problem.getCause() != null) {
      // A record's constructor refused its values, and says why.
      return String.valueOf(problem.getCause().getMessage());
    }
    String path =
        problem instanceof JsonMappingException mapping
            ? mapping.getPath().stream()
                .map(
                    step ->
                        Objects.toString(step.getFieldName(), Integer.toString(step.getIndex())))
                .collect(Collectors.joining("."))
            : "a field";
    return path
        + (problem instanceof InvalidNullException
            ? " is missing"
            : " has the wrong type of value");
  }

  /** A line for each field, and each list of numbers on one line. */
  private static DefaultPrettyPrinter layout() {
    return new DefaultPrettyPrinter(
            Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator(""))
        .withObjectIndenter(new DefaultIndenter("  ", "\n"))
        .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance);
  }

  private static final class Conventions extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    /** A file may lack a field only if the field is {@link Nullable}. */
    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      boolean nullable =
          member instanceof AnnotatedParameter parameter
              && parameter
                  .getDeclaringClass()
                  .getRecordComponents()[parameter.getIndex()]
                  .getAnnotatedType()
                  .isAnnotationPresent(Nullable.class);
      return nullable ? JsonSetter.Value.forValueNulls(Nulls.SET) : super.findSetterInfo(member);
    }

    /** Jackson's own lower case follows the default locale, and Turkish has a dotless i. */
    @Override
    public String[] findEnumValues(
        MapperConfig<?> config, AnnotatedClass type, Enum<?>[] values, String[] names) {
      return Arrays.stream(values)
          .map(value -> value.name().toLowerCase(Locale.ROOT))
          .toArray(String[]::new);
    }
  }

  /** Writes 4790, not 4790.0. */
  private static final class WholeNumbers extends JsonSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      long whole = value.longValue();
      if ((double) whole == value) {
        json.writeNumber(whole);
      } else {
        json.writeNumber(value);
      }
    }
  }
}
