package metasim.reports.content.comparison;

import metasim.reports.page.Tone;

/** How a variant comes out against {@code base}, all its verdicts taken together. */
enum Standing {
  BETTER("Better", "better", Tone.GOOD),
  TRADE_OFF("A trade-off", "mixed", Tone.CAUTION),
  WORSE("Worse", "worse", Tone.BAD),
  SAME("No measurable effect", "no different", Tone.NEUTRAL),
  UNDECIDED("Undecided", "undecided", Tone.NEUTRAL);

  final String title;

  /** As it reads after a number. */
  final String counted;

  final Tone tone;

  Standing(String title, String counted, Tone tone) {
    this.title = title;
    this.counted = counted;
    this.tone = tone;
  }
}
