package metasim.studies.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import metasim.core.result.Explanation;
import org.jspecify.annotations.Nullable;

/**
 * What someone on call would conclude from a run.
 *
 * @param verdict the most common among the seeds; of equally common ones, the gravest
 * @param values one for each seed
 * @param summary the verdict and what to do, in a sentence or two
 * @param rules as they came out in one run with that verdict
 * @param explanation of that run; null in older results
 */
public record Diagnosis(
    Kind verdict,
    List<Kind> values,
    String summary,
    List<Rule> rules,
    @Nullable Explanation explanation) {
  /** The start of the name of the rule that tells a storm. */
  public static final String STORM_RULE = "A storm:";

  public boolean sawStorm() {
    return rules.stream().anyMatch(rule -> rule.fired() && rule.name().startsWith(STORM_RULE));
  }

  /** From the mildest to the gravest. */
  public enum Kind {
    CALM,
    SELF_HEALING,
    INCONCLUSIVE,
    DATA_LOSS,
    NEVER_RECOVERED,
    STUCK_BROKER;

    /** The name in {@code result.json} and in {@code expect} lines. */
    @JsonValue
    public String key() {
      return this == STUCK_BROKER ? "stuck" : name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** One on-call rule, whether it fired, and the figures behind that. */
  public record Rule(String name, boolean fired, String evidence) {}
}
