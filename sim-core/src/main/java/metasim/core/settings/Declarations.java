package metasim.core.settings;

import java.util.ArrayList;
import java.util.List;

/** Collects a catalogue's settings in the order in which they are declared. */
public final class Declarations {
  private final List<Setting<?>> settings = new ArrayList<>();

  public List<Setting<?>> all() {
    return List.copyOf(settings);
  }

  /** What Kafka calls a LONG. */
  public Declaration<Long> int64(String name, long defaultValue, long min) {
    return range(name, defaultValue, min, Long.MAX_VALUE);
  }

  /** What Kafka calls an INT. */
  public Declaration<Long> int32(String name, long defaultValue, long min) {
    return range(name, defaultValue, min, Integer.MAX_VALUE);
  }

  public Declaration<Long> range(
      String name, long defaultValue, long min, long max, Domain.Word... words) {
    return of(name, defaultValue, new Domain.Whole(min, max, List.of(words), false));
  }

  public Declaration<Boolean> flag(String name, boolean defaultValue) {
    return of(name, defaultValue, new Domain.Flag(false));
  }

  /** The first option is the default. */
  public Declaration<String> choice(String name, String... options) {
    return of(name, options[0], new Domain.Choice(List.of(options)));
  }

  public Setting<String> securityProtocol() {
    return choice("security.protocol", "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL")
        .means("Whether each new connection needs a TLS handshake, a SASL one, or both.");
  }

  public <T> Declaration<T> of(String name, T defaultValue, Domain<T> domain) {
    return new Declaration<>(name, defaultValue, domain);
  }

  /** A setting on its way into the catalogue. {@link #means} completes it. */
  public final class Declaration<T> {
    private final List<String> names = new ArrayList<>();
    private final List<Setting.OtherDefault<T>> otherDefaults = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final T defaultValue;
    private final Domain<T> domain;

    private Declaration(String name, T defaultValue, Domain<T> domain) {
      names.add(name);
      this.defaultValue = defaultValue;
      this.domain = domain;
    }

    public Declaration<T> alias(String name) {
      names.add(name);
      return this;
    }

    public Declaration<T> only(Condition condition) {
      conditions.add(condition);
      return this;
    }

    public Declaration<T> defaultFor(Condition condition, T value) {
      otherDefaults.add(new Setting.OtherDefault<>(condition, value));
      return this;
    }

    public Setting<T> means(String meaning) {
      Setting<T> setting =
          new Setting<>(names, domain, defaultValue, otherDefaults, conditions, meaning);
      settings.add(setting);
      return setting;
    }
  }
}
