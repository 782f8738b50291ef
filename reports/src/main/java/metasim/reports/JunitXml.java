package metasim.reports;

import java.util.List;
import metasim.reports.html.Templates;
import metasim.reports.text.Printable;
import metasim.studies.result.ExpectationOutcome;
import metasim.studies.result.StudyResult;

/** A result's expectations as a test report that CI servers show: one test case for each. */
public final class JunitXml {
  static final String MARK = "<testsuites name=\"metasim\"";

  private JunitXml() {}

  record Suite(
      String name, String command, int tests, long failures, List<ExpectationOutcome> cases) {}

  public static String of(StudyResult result) {
    List<ExpectationOutcome> cases =
        result.expectations().stream()
            .map(
                one ->
                    new ExpectationOutcome(
                        Printable.of(one.text()), one.passed(), Printable.of(one.actual())))
            .toList();
    long failures = cases.stream().filter(outcome -> !outcome.passed()).count();
    return Templates.render(
        "junit",
        new Suite(
            Printable.of(result.name()),
            Printable.of(result.command()),
            cases.size(),
            failures,
            cases));
  }
}
