package metasim.core.incident;

import metasim.core.event.ClientProbe;
import metasim.core.model.WaitReason;

/**
 * What a record waited for.
 *
 * @param brokerId the broker that stood in its way, or {@link #NO_BROKER}
 */
public record Cause(WaitReason reason, int brokerId) {
  public static final int NO_BROKER = ClientProbe.NO_BROKER;

  public static final Cause UNKNOWN = new Cause(WaitReason.UNKNOWN, NO_BROKER);

  boolean isKnown() {
    return reason != WaitReason.UNKNOWN;
  }
}
