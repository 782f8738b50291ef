package metasim.core;

import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test of a subclass with several seeds, and names the seed in a failure. */
@ParameterizedClass(name = "seed {0}")
@ValueSource(longs = {1, 2, 3})
public abstract class SeededTest {
  @Parameter protected long seed;

  @RegisterExtension
  final TestExecutionExceptionHandler namesTheSeed =
      (context, failure) -> {
        throw new AssertionError("With seed " + seed + ": " + failure.getMessage(), failure);
      };
}
