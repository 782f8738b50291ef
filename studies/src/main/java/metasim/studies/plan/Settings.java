package metasim.studies.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import metasim.core.model.Model;
import metasim.core.settings.EffectiveSetting.Source;
import metasim.scenarios.ResolvedScenario;
import metasim.studies.result.EffectiveSetting;
import metasim.studies.result.SettingChange;

/** The values in force in a variant, as a result lists them. */
public final class Settings {
  private static final String MODEL = "model";

  private Settings() {}

  /** The Kafka settings that differ, whether they were overridden or follow from one that was. */
  public static List<SettingChange> changes(ResolvedScenario base, ResolvedScenario variant) {
    Map<List<String>, String> before = new HashMap<>();
    kafka(base, source -> source)
        .forEach(setting -> before.put(List.of(setting.scope(), setting.key()), setting.value()));
    return kafka(variant, source -> source)
        .map(
            setting ->
                new SettingChange(
                    setting.scope(),
                    setting.key(),
                    before.get(List.of(setting.scope(), setting.key())),
                    setting.value()))
        .filter(change -> !change.value().equals(change.baseValue()))
        .toList();
  }

  static List<EffectiveSetting> effective(
      ResolvedScenario resolved, UnaryOperator<String> wording) {
    return Stream.concat(kafka(resolved, wording), model(resolved)).toList();
  }

  private static Stream<EffectiveSetting> kafka(
      ResolvedScenario resolved, UnaryOperator<String> wording) {
    return resolved.settings().stream()
        .flatMap(
            scope ->
                scope.entries().stream()
                    .map(
                        entry ->
                            new EffectiveSetting(
                                scope.path(),
                                entry.setting().name(),
                                entry.setting().text(),
                                wording.apply(entry.origin()),
                                entry.setting().source() != Source.DEFAULT)));
  }

  private static Stream<EffectiveSetting> model(ResolvedScenario resolved) {
    Model model = resolved.scenario().model();
    return Model.PARAMETERS.stream()
        .map(
            parameter -> {
              boolean explicit = model.isExplicit(parameter);
              return new EffectiveSetting(
                  MODEL,
                  parameter.key(),
                  resolved.modelValue(parameter),
                  explicit ? "scenario" : "default",
                  explicit);
            });
  }
}
