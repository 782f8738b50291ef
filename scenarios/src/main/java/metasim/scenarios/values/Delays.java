package metasim.scenarios.values;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import metasim.core.kernel.Delay;
import metasim.scenarios.Durations;
import metasim.scenarios.tree.Node;

/** A {@link Delay} as a scenario writes it. */
public final class Delays {
  public static final ValueType<Delay> TYPE =
      new ValueType<>("delay", ValueType.reference("delay"), Delays::read, Delays::write);

  public static final String SCHEMA =
      """
      {'anyOf': [TIME,
        {'type': 'object', 'additionalProperties': false, 'required': ['uniform'],
         'properties': {'uniform': {'type': 'array', 'items': TIME, 'minItems': 2, 'maxItems': 2}}},
        {'type': 'object', 'additionalProperties': false, 'required': ['exponential'],
         'properties': {'exponential': TIME}},
        {'type': 'object', 'additionalProperties': false, 'required': ['median', 'p99'],
         'properties': {'median': TIME, 'p99': TIME}}]}
      """
          .replace("TIME", Types.TIME.schema());

  private static final String FORMS =
      "write it as 2ms, {uniform: [1ms, 3ms]}, {exponential: 2ms} or {median: 1ms, p99: 5ms}";

  private Delays() {}

  private static Delay read(Node node) {
    if (!(node instanceof Node.Mapping form)) {
      if (node instanceof Node.Sequence) {
        throw new BadValue("is not a delay", FORMS);
      }
      return new Delay.Constant(Types.TIME.read(node));
    }
    Set<String> keys = form.entries().keySet();
    if (keys.equals(Set.of("uniform")) && form.at("uniform").items().size() == 2) {
      Duration min = Types.TIME.read(form.at("uniform").items().get(0));
      Duration max = Types.TIME.read(form.at("uniform").items().get(1));
      if (max.compareTo(min) < 0) {
        throw new BadValue("the lower bound must come first", "");
      }
      return new Delay.Uniform(min, max);
    }
    if (keys.equals(Set.of("exponential"))) {
      return new Delay.Exponential(time(form, "exponential"));
    }
    if (keys.equals(Set.of("median", "p99"))) {
      Duration median = time(form, "median");
      if (median.isZero() || time(form, "p99").compareTo(median) < 0) {
        throw new BadValue("the median must be above 0, and p99 at least the median", "");
      }
      return new Delay.LogNormal(median, time(form, "p99"));
    }
    throw new BadValue("is not a delay", FORMS);
  }

  private static Duration time(Node.Mapping form, String key) {
    return Types.TIME.read(form.at(key));
  }

  private static JsonNode write(Delay delay) {
    ObjectNode form = JsonNodeFactory.instance.objectNode();
    if (delay instanceof Delay.Uniform uniform) {
      return form.set("uniform", Types.array(List.of(uniform.min(), uniform.max()), Types.TIME));
    }
    if (delay instanceof Delay.Exponential exponential) {
      return form.put("exponential", Durations.format(exponential.mean()));
    }
    if (delay instanceof Delay.LogNormal tail) {
      return form.put("median", Durations.format(tail.median()))
          .put("p99", Durations.format(tail.p99()));
    }
    return Types.TIME.write(((Delay.Constant) delay).value());
  }
}
