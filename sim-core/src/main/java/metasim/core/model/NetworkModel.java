package metasim.core.model;

import java.time.Duration;
import metasim.core.kernel.Delay;

/** What the network costs. */
public final class NetworkModel {
  static final Parameter.Group ALL = new Parameter.Group();

  public static final Parameter<Delay> DELAY =
      ALL.delay(
          "network.delay",
          Delay.logNormalMs(0.25, 1),
          "One-way delay between any two hosts. Assumed: one data centre.");

  public static final Parameter<Double> MEGABITS =
      ALL.number(
          "network.megabits",
          10_000,
          "Each broker's outgoing bandwidth in Mbit/s, which its answers share; 0 is unlimited.");

  public static final Parameter<Duration> DNS_TTL =
      ALL.time(
          "network.dns-ttl",
          Duration.ofSeconds(30),
          "How long a name still resolves to a replaced broker's old address: its bootstrap name or, with keep-name, the one that it advertises. Assumed: the default of the JVM and of Kubernetes' DNS.");

  private NetworkModel() {}
}
