package metasim.lab.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import metasim.reports.JunitXml;
import metasim.reports.ResultJson;
import metasim.reports.TextSummary;
import metasim.reports.content.Reports;
import metasim.reports.text.Markdown;
import metasim.studies.result.StudyResult;

/**
 * A {@code result.json}, read and then rendered as text. Changing the bytes of so large a file
 * mostly breaks its syntax, so only an input that starts with a brace is taken as the file. Any
 * other picks a sample with its first byte, and edits that sample's values with the rest.
 */
public final class ResultTarget {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ODD_VALUES =
      "[null, [], {}, [0], [[]], \"\", \"base\", \"<*|\\n\", true, false, 0, 1, -1, 0.5, 1e-300, 1e300,"
          + " -1e300, \"NaN\", \"Infinity\", 2147483647, 9223372036854775807]";

  private static final List<JsonNode> SAMPLES = new ArrayList<>();
  private static final List<JsonNode> REPLACEMENTS = new ArrayList<>();

  private ResultTarget() {}

  /** Takes the folder of the samples. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    JSON.readTree(ODD_VALUES).forEach(REPLACEMENTS::add);
    try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
      for (Path file : files.filter(any -> any.toString().endsWith(".json")).sorted().toList()) {
        SAMPLES.add(JSON.readTree(file.toFile()));
      }
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    byte[] file = input.length == 0 || input[0] == '{' ? input : edited(ByteBuffer.wrap(input));
    Trial.run(
        show -> {
          StudyResult result = ResultJson.read(ScratchFile.holding(file));
          show.accept(TextSummary.of(result, false));
          show.accept(Markdown.of(Reports.page(result)));
          show.accept(JunitXml.of(result));
        });
  }

  private static byte[] edited(ByteBuffer choices) {
    JsonNode result = SAMPLES.get(choose(choices, SAMPLES.size())).deepCopy();
    while (choices.hasRemaining()) {
      edit(result, choices);
    }
    return result.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** Walks down to a value, and replaces it, removes it or copies a neighbour over it. */
  private static void edit(JsonNode parent, ByteBuffer choices) {
    List<JsonNode> children = parent.valueStream().toList();
    int position = choose(choices, children.size());
    if (children.isEmpty()) {
      return;
    }
    if (!children.get(position).isEmpty() && choose(choices, 8) > 0) {
      edit(children.get(position), choices);
      return;
    }
    int action = choose(choices, REPLACEMENTS.size() + 6) - 6;
    JsonNode value =
        action < 0 ? children.get(choose(choices, children.size())) : REPLACEMENTS.get(action);
    boolean removes = action < -3;
    if (parent instanceof ArrayNode list) {
      list.remove(position);
      if (!removes) {
        list.insert(position, value.<JsonNode>deepCopy());
      }
    } else if (parent instanceof ObjectNode object) {
      String key = List.copyOf(object.properties()).get(position).getKey();
      if (removes) {
        object.remove(key);
      } else {
        object.set(key, value.deepCopy());
      }
    }
  }

  private static int choose(ByteBuffer choices, int count) {
    return choices.hasRemaining() ? Byte.toUnsignedInt(choices.get()) % Math.max(1, count) : 0;
  }
}
