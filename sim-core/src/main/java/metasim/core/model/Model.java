package metasim.core.model;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import metasim.core.kernel.Micros;

/** A value for every {@link Parameter}: the scenario's, or else the default. */
public record Model(Map<String, Object> explicit) {
  public static final List<Parameter<?>> PARAMETERS =
      Stream.of(
              NetworkModel.ALL, BrokerModel.ALL, ControlModel.ALL, ClientModel.ALL, Thresholds.ALL)
          .flatMap(group -> group.all().stream())
          .toList();

  public static final Model DEFAULT = new Model(Map.of());

  public <T> Model with(Parameter<T> parameter, T value) {
    Map<String, Object> values = new HashMap<>(explicit);
    values.put(parameter.key(), value);
    return new Model(Collections.unmodifiableMap(values));
  }

  public <T> T get(Parameter<T> parameter) {
    return parameter.type().cast(explicit.getOrDefault(parameter.key(), parameter.defaultValue()));
  }

  public long micros(Parameter<Duration> parameter) {
    return Micros.of(get(parameter));
  }

  public boolean isExplicit(Parameter<?> parameter) {
    return explicit.containsKey(parameter.key());
  }
}
