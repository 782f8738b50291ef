package metasim.scenarios.keys;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import metasim.core.kernel.Delay;
import metasim.core.model.Model;
import metasim.core.model.Parameter;
import metasim.scenarios.tree.JsonTree;
import metasim.scenarios.tree.Origin;
import metasim.scenarios.tree.Problems;
import metasim.scenarios.values.Delays;
import metasim.scenarios.values.Types;
import metasim.scenarios.values.ValueType;

/** The keys under {@code model}, which are those of {@link Model#PARAMETERS}, and their values. */
public final class ModelKeys {
  private static final ValueType<Double> NUMBER = Types.number(0, 1_000_000_000_000L);
  private static final Map<Class<?>, ValueType<?>> TYPES =
      Map.of(
          Delay.class,
          Delays.TYPE,
          Duration.class,
          Types.TIME,
          Boolean.class,
          Types.FLAG,
          Double.class,
          NUMBER);

  private ModelKeys() {}

  public static List<String> names() {
    return Model.PARAMETERS.stream().map(Parameter::key).toList();
  }

  @SuppressWarnings("unchecked") // Each type is filed under the class of its values.
  public static <T> ValueType<T> typeOf(Parameter<T> parameter) {
    return (ValueType<T>) requireNonNull(TYPES.get(parameter.type()));
  }

  /** The model's value, as a file would give it. */
  public static <T> JsonNode write(Parameter<T> parameter, Model model) {
    return typeOf(parameter).write(model.get(parameter));
  }

  /** The same, on one line. */
  public static String format(Parameter<?> parameter, Model model) {
    return JsonTree.of(write(parameter, model), Origin.ARGUMENT, new Problems()).inline();
  }
}
