package metasim.core.client.sarama;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Api;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the records for one broker into requests. After an error it hands records straight back:
 * those of the partition refused or, after a transport error, all of them for ever.
 */
final class BrokerProducer {
  private final SaramaProducer parent;
  private final BrokerLink link;
  private @Nullable List<Message> buffer;
  private @Nullable Map<TopicPartition, ErrorCode> refused;
  private long flushUs;
  private boolean writing;
  private boolean failed;
  private boolean abandoned;

  BrokerProducer(SaramaProducer parent, BrokerLink link) {
    this.parent = parent;
    this.link = link;
  }

  /** Whether a partition that looks its leader up will get another in its place. */
  boolean isAbandoned() {
    return abandoned;
  }

  boolean isServing(int brokerId) {
    return !abandoned && link.isReady() && link.brokerId() == brokerId;
  }

  /** A partition has come to this broker, or has left it. */
  void forgetRefusal(TopicPartition partition) {
    if (refused != null) {
      refused.remove(partition);
    }
  }

  void add(Message message) {
    ErrorCode error =
        failed
            ? ErrorCode.NETWORK_EXCEPTION
            : refused == null ? null : refused.get(message.partition());
    if (error != null) {
      parent.retry(message, error);
      return;
    }
    if (buffer == null) {
      buffer = new ArrayList<>(1);
      flushUs = parent.context.nowUs() + parent.config.flushIntervalUs;
      // Even with no interval, so that records handed over together leave together.
      parent.context.clock().at(flushUs, this::flush);
    }
    buffer.add(message);
  }

  private void flush() {
    if (buffer != null && !writing && flushUs <= parent.context.nowUs()) {
      List<Message> sent = buffer;
      buffer = null;
      writing = true;
      link.whenUnlocked(() -> write(sent));
    }
  }

  private void write(List<Message> sent) {
    if (link.isReady()) {
      ProduceRequest request =
          new ProduceRequest(
              parent.config.acks,
              parent.config.brokerTimeoutUs,
              sent.stream().map(Message::build).toList());
      link.write(
          request, ProduceResponse.class, answer -> answered(sent, answer), () -> failed(sent));
      if (!request.expectsResponse()) {
        sent.forEach(parent::deliver);
      }
    } else {
      failed(sent);
    }
    link.whenUnlocked(
        () -> {
          writing = false;
          flush();
        });
  }

  private void answered(List<Message> sent, ProduceResponse response) {
    for (Message message : sent) {
      PartitionError refusal = response.refusalOf(message.partition());
      if (refusal == null) {
        parent.refusals.served(message.partition());
        parent.deliver(message);
      } else {
        parent.retry(message, refusal.error());
      }
    }
    if (!response.refusals().isEmpty()) {
      response.refusals().stream().distinct().forEach(this::refuse);
    }
  }

  private void refuse(PartitionError refusal) {
    parent.refusals.failed(link, Api.PRODUCE, refusal.partition(), refusal.error());
    if (parent.config.retriesMax == 0) {
      abandoned = true;
      return;
    }
    if (refused == null) {
      refused = new HashMap<>();
    }
    refused.put(refusal.partition(), refusal.error());
    handBack(message -> message.partition().equals(refusal.partition()), refusal.error());
  }

  private void failed(List<Message> sent) {
    // A request that fails counts as one error, and is traced under its first partition.
    parent.refusals.failed(link, Api.PRODUCE, sent.get(0).partition(), ErrorCode.NETWORK_EXCEPTION);
    failed = true;
    abandoned = true;
    link.close();
    sent.forEach(message -> parent.retry(message, ErrorCode.NETWORK_EXCEPTION));
    handBack(message -> true, ErrorCode.NETWORK_EXCEPTION);
  }

  private void handBack(Predicate<Message> which, ErrorCode error) {
    if (buffer != null) {
      buffer.stream().filter(which).forEach(message -> parent.retry(message, error));
      buffer.removeIf(which);
      buffer = buffer.isEmpty() ? null : buffer;
    }
  }
}
