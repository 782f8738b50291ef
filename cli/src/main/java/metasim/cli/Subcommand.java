package metasim.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command of {@link Metasim}. Its result is the exit status. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  final CommandSpec spec() {
    return requireNonNull(spec);
  }

  final Metasim metasim() {
    return (Metasim) spec().root().userObject();
  }

  final Terminal terminal() {
    return metasim().terminal;
  }
}
