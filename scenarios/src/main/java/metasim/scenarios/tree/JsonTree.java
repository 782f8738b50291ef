package metasim.scenarios.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/** Reads JSON, which may have tabs where YAML may not, and comments and trailing commas too. */
public final class JsonTree {
  private JsonTree() {}

  /** Empty if the text is not JSON. */
  static Optional<Node> parse(String text, IntFunction<Origin> origins, Problems problems) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    try (JsonParser parser = factory.createParser(text)) {
      Node root = read(parser, new TreeBuilder(origins, problems));
      return parser.nextToken() == null ? Optional.of(root) : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Node of(JsonNode json, Origin origin, Problems problems) {
    try (JsonParser parser = json.traverse()) {
      return read(parser, new TreeBuilder(line -> origin, problems));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node read(JsonParser parser, TreeBuilder tree) throws IOException {
    Node root = null;
    while (root == null) {
      JsonToken token = Objects.requireNonNullElse(parser.nextToken(), JsonToken.VALUE_NULL);
      int line = parser.currentTokenLocation().getLineNr();
      switch (token) {
        case START_OBJECT, START_ARRAY -> tree.start(token == JsonToken.START_OBJECT, line, null);
        case END_OBJECT, END_ARRAY -> tree.end();
        case VALUE_NULL, NOT_AVAILABLE -> tree.empty(line, null);
        default -> tree.scalar(parser.getText(), line, -1, -1, null);
      }
      root = tree.root();
    }
    return root;
  }
}
