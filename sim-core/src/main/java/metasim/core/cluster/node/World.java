package metasim.core.cluster.node;

import java.util.HashMap;
import java.util.Map;
import metasim.core.event.ClusterProbe;
import metasim.core.event.Events;
import metasim.core.initial.InitialState;
import metasim.core.kernel.Clock;
import metasim.core.kernel.Delay;
import metasim.core.kernel.RandomStream;
import metasim.core.kernel.Sampler;
import metasim.core.metadata.Topics;
import metasim.core.model.Model;
import metasim.core.model.Parameter;
import metasim.core.network.Network;
import metasim.core.scenario.Scenario;

/** What all servers of a run share. */
public final class World {
  private final Scenario scenario;
  private final Clock clock;
  private final RandomStream seeds;
  private final ClusterProbe probe;
  private final Events events;
  private final Network network;
  private final InitialState initial;
  private final Topics topics = new Topics();
  private final Map<String, Sampler> samplers = new HashMap<>();

  public World(Scenario scenario, Clock clock, long seed, Events events, ClusterProbe probe) {
    this.events = events;
    this.scenario = scenario;
    this.clock = clock;
    this.seeds = new RandomStream(seed);
    this.probe = probe;
    this.network = new Network(clock, scenario.model());
    this.initial = InitialState.of(scenario, topics, network);
  }

  public InitialState initial() {
    return initial;
  }

  public Scenario scenario() {
    return scenario;
  }

  public Model model() {
    return scenario.model();
  }

  public Clock clock() {
    return clock;
  }

  public Network network() {
    return network;
  }

  public Topics topics() {
    return topics;
  }

  public Events events() {
    return events;
  }

  public ClusterProbe probe() {
    return probe;
  }

  /** The stream for one actor and purpose. The same two names give the same draws. */
  public RandomStream random(String actor, String purpose) {
    return seeds.child(actor).child(purpose);
  }

  public Sampler sampler(Parameter<Delay> parameter) {
    return samplers.computeIfAbsent(parameter.key(), unused -> new Sampler(model().get(parameter)));
  }
}
