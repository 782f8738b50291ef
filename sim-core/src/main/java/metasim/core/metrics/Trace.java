package metasim.core.metrics;

import java.util.ArrayList;
import java.util.List;
import metasim.core.event.ClientEvent;
import metasim.core.event.ClientSentences;
import metasim.core.event.FaultEvent;
import metasim.core.event.SimEvent;
import metasim.core.kernel.Micros;
import metasim.core.result.TraceLine;
import org.jspecify.annotations.Nullable;

/** The story of the one client that a run follows, cut off at a bounded length. */
final class Trace {
  private static final int LINES_MAX = 100_000;

  private final @Nullable String client;
  private final List<TraceLine> lines = new ArrayList<>();

  Trace(@Nullable String client) {
    this.client = client;
  }

  boolean follows(String clientName) {
    return clientName.equals(client);
  }

  void onEvent(SimEvent event) {
    if (event.detail() instanceof FaultEvent fault && client != null) {
      add(event.timeUs(), "(event: " + fault.label() + ")");
    } else if (event.detail() instanceof ClientEvent told) {
      add(event.timeUs(), ClientSentences.of(told));
    }
  }

  private void add(long nowUs, String text) {
    if (lines.size() <= LINES_MAX) {
      lines.add(
          new TraceLine(
              Micros.toMillis(nowUs),
              lines.size() < LINES_MAX ? text : "(the trace is full and ends here)"));
    }
  }

  List<TraceLine> lines() {
    return lines;
  }
}
