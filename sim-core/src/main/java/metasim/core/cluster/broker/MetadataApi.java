package metasim.core.cluster.broker;

import java.util.List;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.socket.Responder;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.model.BrokerModel;
import metasim.core.network.Connection;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.MetadataRequest;
import metasim.core.protocol.MetadataResponse;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Mode;

/** Answers Metadata requests from the cache, however old that is. */
final class MetadataApi {
  // Sizes in version 12 of the response, with a host name of 40 characters.
  private static final int BROKER_BYTES = 51;
  private static final int TOPIC_BYTES = 26;
  private static final int PARTITION_BYTES = 18;

  private record Size(long entries, long bytes) {}

  private final BrokerProcess process;
  private final Responder responder;

  private final double entryCostUs;
  private final boolean createsTopics;
  private final ErrorCode beingCreated;
  private MetadataResponse response =
      new MetadataResponse(ClusterImage.EMPTY, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
  private Size wholeSize = new Size(0, 0);

  MetadataApi(BrokerProcess process, Responder responder) {
    this.process = process;
    this.responder = responder;

    this.entryCostUs = process.costUs(BrokerModel.METADATA_TIME_PER_PARTITION);
    this.createsTopics = process.config().get(BrokerSettings.AUTO_CREATE_TOPICS_ENABLE);
    this.beingCreated =
        process.scenario().cluster().profile().mode() == Mode.ZOOKEEPER
            ? ErrorCode.LEADER_NOT_AVAILABLE
            : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
  }

  double costUs(MetadataRequest request) {
    return sizeOf(request).entries() * entryCostUs;
  }

  void handle(Connection connection, MetadataRequest request, long delayUs) {
    long bytes = sizeOf(request).bytes();
    ClusterImage cache = response.image();
    MetadataResponse answer = response;
    List<Topic> topics = request.topics();
    if (topics != null && createsTopics && request.allowAutoCreation()) {
      for (Topic topic : topics) {
        if (cache.topic(topic) == null) {
          process.controller().autoCreate(topic);
          answer = new MetadataResponse(cache, beingCreated);
        }
      }
    }
    process.probe().metadataServed(process.info(), connection.client().id(), request, cache);
    responder.respond(connection, answer, bytes, delayUs);
  }

  private Size sizeOf(MetadataRequest request) {
    ClusterImage cache = process.cache();
    if (cache != response.image()) {
      response = new MetadataResponse(cache, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
      wholeSize = sizeOf(cache, cache.topics().stream().map(TopicImage::topic).toList());
    }
    List<Topic> topics = request.topics();
    return topics == null ? wholeSize : sizeOf(cache, topics);
  }

  private static Size sizeOf(ClusterImage cache, List<Topic> topics) {
    long entries = cache.brokers().size() + (long) topics.size();
    long bytes = (long) BROKER_BYTES * cache.brokers().size();
    for (Topic topic : topics) {
      bytes += TOPIC_BYTES + topic.name().length();
      TopicImage image = cache.topic(topic);
      if (image != null) {
        entries += image.partitionCount();
        bytes += (long) PARTITION_BYTES * image.partitionCount();
        bytes += (long) Integer.BYTES * image.replicaEntries();
      }
    }
    return new Size(entries, bytes);
  }
}
