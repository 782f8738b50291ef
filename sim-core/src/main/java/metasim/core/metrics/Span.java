package metasim.core.metrics;

import java.util.List;
import metasim.core.incident.Wait;

/** One stall of one client, and what it waited for, in time order. */
record Span(long fromUs, long toUs, List<Wait> waits) {
  long lengthUs() {
    return toUs - fromUs;
  }
}
