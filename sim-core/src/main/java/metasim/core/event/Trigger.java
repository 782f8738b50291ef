package metasim.core.event;

import metasim.core.result.Metric;

/** Why a client sent a MetadataRequest. */
public enum Trigger {
  START("start or new topic", false),
  MAX_AGE("max age", false),
  BACKGROUND("background", false),
  MISSING("missing topic or leader", true),
  ERROR("error", true),
  DISCONNECT("disconnect", true);

  private final String label;
  private final boolean provoked;

  Trigger(String label, boolean provoked) {
    this.label = label;
    this.provoked = provoked;
  }

  public String label() {
    return label;
  }

  /** Whether trouble caused the request, so that it counts towards {@link Metric#STORM_S}. */
  public boolean isProvoked() {
    return provoked;
  }
}
