package metasim.core.cluster.broker.group;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import metasim.core.cluster.broker.replica.Logs;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.Assignment;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.GroupRequest;
import metasim.core.protocol.Subscription;
import metasim.core.scenario.FleetSpec;
import metasim.core.world.World;

/** The contents of the offsets topic, which all brokers share. */
public final class GroupStore {
  private final World world;
  private final Map<String, StoredGroup> groups = new LinkedHashMap<>();
  private boolean settled;

  public GroupStore(World world) {
    this.world = world;
    OffsetsTopic.homes(world.scenario(), world.topics())
        .forEach((name, home) -> groups.put(name, new StoredGroup(name, home)));
  }

  public GroupLog logOf(FleetSpec fleet, Logs logs) {
    return new UnreadRecords(get(fleet.name()), world.topics().named(fleet.topics()), logs);
  }

  /** Makes each fleet without a cold start a stable group that has committed all its partitions. */
  void startWarm(ClusterImage image) {
    if (settled) {
      return;
    }
    settled = true;
    for (FleetSpec fleet : world.scenario().fleets()) {
      StoredGroup group = groups.get(fleet.name());
      if (group != null && fleet.start() == null) {
        startWarm(group, fleet, image);
      }
    }
  }

  StoredGroup get(String name) {
    return requireNonNull(groups.get(name), name);
  }

  List<StoredGroup> in(TopicPartition home) {
    return groups.values().stream().filter(group -> group.home.equals(home)).toList();
  }

  private void startWarm(StoredGroup group, FleetSpec fleet, ClusterImage image) {
    List<Subscription> members = Subscription.ofSettled(fleet, world.topics(), image);
    Assignment assignment = Assignment.range(members, image);
    List<GroupRequest.Join> joins = new ArrayList<>();
    for (Subscription member : members) {
      joins.add(GroupRequest.Join.of(fleet, member));
      assignment.of(member.memberId()).forEach(partition -> group.offsets.put(partition, 0L));
    }
    group.record = new GroupRecord(GroupRequest.WARM_GENERATION, joins, assignment);
  }
}
