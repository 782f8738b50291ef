package metasim.scenarios.keys;

import metasim.scenarios.values.Types;

/** The keys of a reference figure. */
public final class ReferenceKeys {
  public static final Section SECTION = new Section("reference");

  public static final Key<String> METRIC =
      SECTION.required("metric", Types.TEXT, "The figure, named as under expect.");
  public static final Key<Double> VALUE =
      SECTION.required("value", Types.number(0, Long.MAX_VALUE), "Its value.");
  public static final Key<String> VARIANT =
      SECTION.withDefault(
          "variant", Types.NAME, ScenarioKeys.BASE, "The variant that it belongs to.");
  public static final Key<String> SOURCE =
      SECTION.optional("source", Types.TEXT, "Where it comes from.");
  public static final Key<Boolean> FITTED =
      SECTION.withDefault(
          "fitted",
          Types.FLAG,
          "false",
          "Whether an input was chosen to match it, so that it is no prediction.");

  private ReferenceKeys() {}
}
