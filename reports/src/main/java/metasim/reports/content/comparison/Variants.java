package metasim.reports.content.comparison;

import java.util.List;
import java.util.stream.Collectors;
import metasim.core.result.Metric;
import metasim.reports.page.Text;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;
import metasim.studies.result.VariedKey;

/** The variants of a comparison, with names short enough for a chart. */
record Variants(StudyResult result) {

  /** All that ran but {@code base}. */
  List<VariantResult> others() {
    return result.ran().stream().skip(1).toList();
  }

  List<VariantResult> refused() {
    return result.variants().stream().filter(variant -> !variant.ran()).toList();
  }

  /** Those on the Pareto front of peak against this harm, by rising peak. */
  List<VariantResult> front(Metric harm) {
    return result.pareto().stream()
        .filter(front -> front.harm().equals(harm.key()))
        .flatMap(front -> front.variants().stream())
        .flatMap(name -> result.variant(name).stream())
        .toList();
  }

  /** A grid's cell is named by its values alone, as in "500 / 5000". */
  String label(VariantResult variant) {
    return isCell(variant)
        ? keys().stream().map(variant.overrides()::get).collect(Collectors.joining(" / "))
        : variant.name();
  }

  boolean isCell(VariantResult variant) {
    return !keys().isEmpty()
        && !variant.name().equals(VariantResult.BASE)
        && variant.overrides().keySet().containsAll(keys());
  }

  /** How to read the labels; empty unless there is a grid. */
  Text key() {
    return keys().isEmpty()
        ? Text.EMPTY
        : Text.of(
            "Variants are named by their {}.",
            Text.join(" / ", keys().stream().map(Text::code).toList()));
  }

  private List<String> keys() {
    return result.varied().stream().map(VariedKey::key).toList();
  }
}
