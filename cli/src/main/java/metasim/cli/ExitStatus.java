package metasim.cli;

/** What the process tells a script. */
final class ExitStatus {
  static final int DONE = 0;

  /** An expectation failed, or a search found nothing. */
  static final int NOT_MET = 1;

  static final int BAD_INPUT = 2;

  /** A limit was reached, or output could not be written. */
  static final int CANNOT_FINISH = 3;

  private ExitStatus() {}
}
