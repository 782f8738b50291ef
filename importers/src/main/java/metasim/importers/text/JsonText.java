package metasim.importers.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds JSON in a file, even among the lines that a tool printed around it. */
public final class JsonText {
  private static final Pattern START = Pattern.compile("(?m)^[ \\t]*(\\[\\s*)?\\{\\s*\"");
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private JsonText() {}

  public static boolean isIn(InputFile file) {
    return START.matcher(file.text()).find();
  }

  /** Each JSON value that starts a line, in order. */
  public static List<JsonNode> values(InputFile file) {
    String text = file.text();
    char[] characters = text.toCharArray();
    List<JsonNode> values = new ArrayList<>();
    Matcher start = START.matcher(text);
    int from = 0;
    while (start.find(from)) {
      try (JsonParser parser =
          MAPPER.createParser(characters, start.start(), characters.length - start.start())) {
        values.add(MAPPER.readTree(parser));
        from = start.start() + (int) parser.currentLocation().getCharOffset();
      } catch (JsonProcessingException e) {
        // The parser's own message quotes the text, which may be a secret.
        JsonLocation at = e.getLocation();
        int linesBefore = (int) text.substring(0, start.start()).lines().count();
        throw file.error(
            linesBefore + (at == null ? 1 : at.getLineNr()),
            "is not valid JSON: it is cut short, repeats a key or has a stray character; save it again");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return values;
  }
}
