package metasim.core.client.librdkafka;

import metasim.core.client.Call;
import metasim.core.event.Reason;
import metasim.core.event.Trigger;
import metasim.core.kernel.Timer;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;

/** Sends refreshes, tries them again, and goes back to bootstrapping if none is answered. */
final class Refresher {
  private static final int RETRIES_MAX = 2;

  private final Handle handle;
  private final Timer rebootstrap;

  Refresher(Handle handle) {
    this.handle = handle;
    rebootstrap =
        handle.context.clock().timer(() -> handle.brokers.rebootstrap(Reason.NO_REFRESH_IN_TIME));
    restartRebootstrapTimer();
  }

  /** With no connection up, the refresh is dropped. */
  void send(Refresh refresh) {
    send(refresh, () -> {});
  }

  void send(Refresh refresh, Runnable onAnswer) {
    BrokerLink link = handle.brokers.anyUsable();
    if (link != null) {
      send(link, refresh, onAnswer);
    }
  }

  /** A refresh that fails is tried again on the same broker, however long that one stays away. */
  void send(BrokerLink link, Refresh refresh, Runnable onAnswer) {
    sendWithRetries(link, refresh, onAnswer, 0);
  }

  /** One try, on a link that is up. */
  void sendOnce(BrokerLink link, Refresh refresh, Runnable onAnswer, Runnable onFailure) {
    MetadataRequest request = refresh.request(handle.config.allowAutoCreation);
    link.reportRefresh(request, refresh.trigger(), refresh.reason());
    link.transmit(
        Call.of(
            request,
            handle.config.socketTimeoutUs,
            MetadataResponse.class,
            response -> {
              if (response.image().brokers().size() == 0) {
                onFailure.run();
              } else {
                restartRebootstrapTimer();
                handle.metadata.apply(link, refresh, response);
                handle.owner.onMetadataAnswer();
                onAnswer.run();
              }
            },
            loss -> onFailure.run()));
  }

  void close() {
    rebootstrap.cancel();
  }

  private void sendWithRetries(BrokerLink link, Refresh refresh, Runnable onAnswer, int retries) {
    if (!rebootstrap.isSet() && !handle.isClosed()) {
      rebootstrap.setAfter(handle.config.rebootstrapTriggerUs);
    }
    Runnable retry =
        () -> {
          if (retries < RETRIES_MAX && !link.isRetired()) {
            Refresh again =
                new Refresh(
                    refresh.topics(),
                    refresh.ofAllTopics(),
                    Trigger.DISCONNECT,
                    Reason.REQUEST_FAILED);
            long waitUs = handle.config.drawRetryBackoffUs(retries + 1, handle.context.jitter());
            handle
                .context
                .clock()
                .after(waitUs, () -> sendWithRetries(link, again, onAnswer, retries + 1));
          }
        };
    link.runFirst(() -> sendOnce(link, refresh, onAnswer, retry));
  }

  private void restartRebootstrapTimer() {
    if (handle.config.has(Trait.REBOOTSTRAP_TIMER_RUNS_FROM_REQUEST)) {
      rebootstrap.cancel();
    } else {
      rebootstrap.setAfter(handle.config.rebootstrapTriggerUs);
    }
  }
}
