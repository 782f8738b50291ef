package metasim.core.client.sarama;

import java.util.function.Consumer;
import metasim.core.client.ClientContext;
import metasim.core.event.ClientEvent;
import metasim.core.event.RecordFailure;
import metasim.core.kernel.Micros;
import metasim.core.metadata.TopicPartition;

/**
 * The circuit breaker around each topic's and each partition's lookups. Three failures, each within
 * 10 s of the last, open it for 10 s. The next try then closes it or opens it again.
 */
final class Breaker {
  private static final int FAILURES_MAX = 3;
  private static final long OPEN_US = 10 * Micros.SECOND;

  private int failures;
  private long lastFailureUs = Micros.LONG_AGO;

  /** Runs the lookup and notes how it ends, unless the breaker is open. */
  void guard(
      ClientContext context, TopicPartition subject, Consumer<Outcome> lookup, Outcome then) {
    if (isOpen(context.nowUs())) {
      then.accept(RecordFailure.BREAKER_OPEN);
      return;
    }
    lookup.accept(
        failure -> {
          if (failure == null) {
            succeeded();
          } else {
            failed(context, subject);
          }
          then.accept(failure);
        });
  }

  boolean isTripped() {
    return failures >= FAILURES_MAX;
  }

  private boolean isOpen(long nowUs) {
    return isTripped() && nowUs < lastFailureUs + OPEN_US;
  }

  private void succeeded() {
    if (isTripped()) {
      failures = 0;
    }
  }

  private void failed(ClientContext context, TopicPartition subject) {
    boolean forgotten = !isTripped() && context.nowUs() > lastFailureUs + OPEN_US;
    failures = forgotten ? 1 : failures + 1;
    lastFailureUs = context.nowUs();
    if (isTripped()) {
      context.emit(() -> new ClientEvent.BreakerOpened(subject, OPEN_US));
    }
  }
}
