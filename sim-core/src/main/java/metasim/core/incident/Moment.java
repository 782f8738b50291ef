package metasim.core.incident;

/** A time in the past, and for how long nothing changed that has been looked up for it. */
final class Moment {
  final long timeUs;
  private long endUs;

  Moment(long timeUs, long endUs) {
    this.timeUs = timeUs;
    this.endUs = endUs;
  }

  long endUs() {
    return endUs;
  }

  void endBy(long changeUs) {
    endUs = Math.min(endUs, changeUs);
  }
}
