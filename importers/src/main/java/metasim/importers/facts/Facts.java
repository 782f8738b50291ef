package metasim.importers.facts;

import java.util.ArrayList;
import java.util.List;
import metasim.core.scenario.AdminAction;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;

/** Collects what the readers find, in the order of the files. */
public record Facts(
    List<Sourced<Version>> versions,
    List<Sourced<Mode>> modes,
    List<Sourced<Integer>> controllers,
    List<BrokerFacts> brokers,
    List<NodeFacts> nodes,
    List<TopicFacts> topics,
    List<ClientFacts> clients,
    List<Sourced<List<AdminAction.Move>>> plans) {

  public static Facts empty() {
    return new Facts(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>());
  }
}
