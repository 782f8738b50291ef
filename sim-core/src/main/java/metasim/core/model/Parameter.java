package metasim.core.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import metasim.core.kernel.Delay;

/**
 * One value under {@code model} in a scenario, declared once.
 *
 * @param key its path below {@code model}, such as {@code network.delay}
 * @param type {@link Delay}, {@link Duration}, {@link Double} or {@link Boolean}; never negative
 * @param meaning one sentence for the reference, which says where the default comes from
 */
public record Parameter<T>(String key, Class<T> type, T defaultValue, String meaning) {
  /** Collects parameters in the order in which they are declared. */
  record Group(List<Parameter<?>> all) {
    Group() {
      this(new ArrayList<>());
    }

    Parameter<Delay> delay(String key, Delay defaultValue, String meaning) {
      return add(new Parameter<>(key, Delay.class, defaultValue, meaning));
    }

    Parameter<Duration> time(String key, Duration defaultValue, String meaning) {
      return add(new Parameter<>(key, Duration.class, defaultValue, meaning));
    }

    Parameter<Double> number(String key, double defaultValue, String meaning) {
      return add(new Parameter<>(key, Double.class, defaultValue, meaning));
    }

    Parameter<Boolean> flag(String key, String meaning) {
      return add(new Parameter<>(key, Boolean.class, false, meaning));
    }

    private <T> Parameter<T> add(Parameter<T> parameter) {
      all.add(parameter);
      return parameter;
    }
  }
}
