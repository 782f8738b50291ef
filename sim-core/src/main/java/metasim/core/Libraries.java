package metasim.core;

import java.util.List;
import java.util.function.Function;
import metasim.core.client.Client;
import metasim.core.client.ClientContext;
import metasim.core.client.Producer;
import metasim.core.client.ProducerApplication;
import metasim.core.client.java.consumer.JavaConsumer;
import metasim.core.client.java.producer.JavaProducer;
import metasim.core.client.librdkafka.LibrdkafkaConsumer;
import metasim.core.client.librdkafka.LibrdkafkaProducer;
import metasim.core.client.perconnection.PerConnectionClient;
import metasim.core.client.sarama.SaramaProducer;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.Handshake;
import metasim.core.scenario.FleetSpec;
import metasim.core.settings.Config;
import metasim.core.settings.JavaSettings;
import metasim.core.settings.LibrdkafkaSettings;
import metasim.core.settings.Role;
import metasim.core.settings.SaramaSettings;
import metasim.core.world.World;

/** Which code plays each client library and role. */
final class Libraries {
  private Libraries() {}

  /** Reads the fleet's settings once, for all of its clients. */
  static Function<ClientContext, Client> clientFactory(
      FleetSpec fleet, World world, Function<FleetSpec, GroupLog> logs) {
    boolean produces = fleet.profile().role() == Role.PRODUCER;
    return switch (fleet.profile().library()) {
      case JAVA ->
          produces
              ? driven(JavaProducer.factory(fleet, world.model()))
              : JavaConsumer.factory(fleet, world, logs.apply(fleet));
      case PER_CONNECTION -> driven(PerConnectionClient.factory(fleet, world.model()));
      case LIBRDKAFKA ->
          produces
              ? driven(LibrdkafkaProducer.factory(fleet))
              : LibrdkafkaConsumer.factory(fleet, world, logs.apply(fleet));
      case SARAMA -> driven(SaramaProducer.factory(fleet));
    };
  }

  /** The round trips that open each of the fleet's connections. */
  static List<Handshake> opening(FleetSpec fleet) {
    Config config = fleet.config();
    return Handshake.opening(
        switch (fleet.profile().library()) {
          case JAVA, PER_CONNECTION -> config.get(JavaSettings.SECURITY_PROTOCOL);
          case LIBRDKAFKA -> config.get(LibrdkafkaSettings.SECURITY_PROTOCOL);
          case SARAMA ->
              (config.get(SaramaSettings.NET_SASL_ENABLE) ? "SASL_" : "")
                  + (config.get(SaramaSettings.NET_TLS_ENABLE) ? "SSL" : "PLAINTEXT");
        });
  }

  private static Function<ClientContext, Client> driven(Function<ClientContext, Producer> library) {
    return context -> new ProducerApplication(context, library);
  }
}
