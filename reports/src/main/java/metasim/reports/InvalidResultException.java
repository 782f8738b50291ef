package metasim.reports;

/** A file is not a result that this release can read. The message is for the user. */
public final class InvalidResultException extends RuntimeException {
  InvalidResultException(String message) {
    super(message);
  }
}
