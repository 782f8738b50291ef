package metasim.core.model;

import java.time.Duration;
import java.util.List;
import metasim.core.kernel.Delay;

/** What the network costs. */
public final class NetworkModel {
  public static final Parameter<Delay> DELAY =
      Parameter.delay(
          "network.delay",
          Delay.logNormalMs(0.25, 1),
          "One-way delay between any two hosts. Assumed: one data centre.");

  public static final Parameter<Double> MEGABITS =
      Parameter.number(
          "network.megabits",
          10_000,
          "Each broker's outgoing bandwidth in Mbit/s, which its answers share; 0 is unlimited.");

  public static final Parameter<Duration> DNS_TTL =
      Parameter.time(
          "network.dns-ttl",
          Duration.ofSeconds(30),
          "How long a name still resolves to a replaced broker's old address: its bootstrap name or, with keep-name, the one that it advertises. Assumed: the default of the JVM and of Kubernetes' DNS.");

  static final List<Parameter<?>> ALL = List.of(DELAY, MEGABITS, DNS_TTL);

  private NetworkModel() {}
}
