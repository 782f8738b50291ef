package metasim.importers.facts;

import java.util.ArrayList;
import java.util.List;
import metasim.core.scenario.AdminAction;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;

/** Collects what the readers find, in the order of the files. */
public final class Facts {
  public final List<Sourced<Version>> versions = new ArrayList<>();
  public final List<Sourced<Mode>> modes = new ArrayList<>();
  public final List<Sourced<Integer>> controllers = new ArrayList<>();
  public final List<BrokerFacts> brokers = new ArrayList<>();
  public final List<NodeFacts> nodes = new ArrayList<>();
  public final List<TopicFacts> topics = new ArrayList<>();
  public final List<ClientFacts> clients = new ArrayList<>();
  public final List<Sourced<List<AdminAction.Move>>> plans = new ArrayList<>();
}
