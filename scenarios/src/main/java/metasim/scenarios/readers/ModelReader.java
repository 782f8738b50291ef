package metasim.scenarios.readers;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import metasim.core.model.Model;
import metasim.core.model.Parameter;
import metasim.scenarios.keys.ModelKeys;
import metasim.scenarios.keys.ScenarioKeys;
import metasim.scenarios.tree.Node;
import metasim.scenarios.tree.Origin;
import metasim.scenarios.tree.Problems;
import metasim.scenarios.values.BadValue;
import metasim.scenarios.values.Spelling;

/** Reads {@code model}, whose keys may be nested or dotted. */
final class ModelReader {
  private final ObjectNode resolved = JsonNodeFactory.instance.objectNode();
  private Model model = Model.DEFAULT;

  private ModelReader() {}

  static Model read(Fields root) {
    List<String> keys = ModelKeys.names();
    Map<String, Node> values = new HashMap<>();
    for (Map.Entry<String, Node> entry : root.entries(ScenarioKeys.MODEL).flatten(keys::contains)) {
      String key = entry.getKey();
      Origin origin = entry.getValue().origin();
      if (!keys.contains(key)) {
        root.problems().error(origin, "model." + key, "unknown key", suggest(key));
      } else if (values.put(key, entry.getValue()) != null) {
        root.problems()
            .error(
                origin,
                "model." + key,
                "duplicate key: it is set both nested and dotted",
                "keep one of the two");
      }
    }
    ModelReader reader = new ModelReader();
    for (Parameter<?> parameter : Model.PARAMETERS) {
      Node value = values.get(parameter.key());
      if (value != null) {
        reader.set(parameter, value, root.problems());
      }
    }
    root.keepJson(ScenarioKeys.MODEL, reader.resolved);
    return reader.model;
  }

  private static String suggest(String key) {
    List<String> related =
        ModelKeys.names().stream()
            .filter(known -> known.startsWith(key + ".") || known.endsWith("." + key))
            .toList();
    return Spelling.nearest(key, ModelKeys.names())
        .map(Spelling::didYouMean)
        .orElse(
            related.isEmpty()
                ? "docs/settings.md lists the model's values"
                : Spelling.list(related));
  }

  private <T> void set(Parameter<T> parameter, Node node, Problems problems) {
    try {
      model = model.with(parameter, ModelKeys.typeOf(parameter).read(node));
      resolved.set(parameter.key(), ModelKeys.write(parameter, model));
    } catch (BadValue e) {
      problems.add(e.at(node.origin(), "model." + parameter.key()));
    }
  }
}
