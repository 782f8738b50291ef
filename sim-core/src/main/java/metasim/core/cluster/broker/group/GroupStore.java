package metasim.core.cluster.broker.group;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.initial.InitialState;
import metasim.core.metadata.TopicPartition;
import metasim.core.scenario.FleetSpec;

/** The contents of the offsets topic, which all brokers share. */
public final class GroupStore {

  private final Map<String, StoredGroup> groups = new LinkedHashMap<>();

  public GroupStore(InitialState initial, List<FleetSpec> fleets) {
    for (FleetSpec fleet : fleets) {
      InitialState.Group group = initial.groups().get(fleet.name());
      if (group != null) {
        groups.put(fleet.name(), new StoredGroup(fleet, group));
      }
    }
  }

  StoredGroup get(String name) {
    return requireNonNull(groups.get(name), name);
  }

  List<StoredGroup> in(TopicPartition offsetsPartition) {
    return groups.values().stream()
        .filter(group -> group.offsetsPartition.equals(offsetsPartition))
        .toList();
  }
}
