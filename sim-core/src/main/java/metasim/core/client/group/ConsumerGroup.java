package metasim.core.client.group;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import metasim.core.client.Surroundings;
import metasim.core.event.ClientProbe;
import metasim.core.initial.InitialState;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.TopicPartition;
import metasim.core.protocol.GroupLog;
import metasim.core.protocol.PartitionOffset;
import metasim.core.scenario.FleetSpec;

/**
 * What the simulator, and no member, knows of one consumer fleet: how it stood at time 0, and which
 * records it has delivered. A record that is read again after a rebalance counts only once.
 */
public final class ConsumerGroup {
  private final InitialState.Group initial;
  private final GroupLog log;

  private final Map<TopicPartition, ClientProbe> lastOwners = new HashMap<>();
  private final Set<ClientProbe> running = new LinkedHashSet<>();

  private boolean open;

  /** With {@code fromEarliest}, a group that starts late reads all that was written before. */
  public ConsumerGroup(
      Surroundings surroundings, FleetSpec fleet, GroupLog log, boolean fromEarliest) {
    this.initial = surroundings.initial().group(fleet.name());
    this.log = log;

    if (fromEarliest) {
      openLog();
    }
  }

  /** Whom a member that has been running since before time 0 knows as its coordinator. */
  public Optional<BrokerInfo> initialCoordinator() {
    return Optional.ofNullable(initial.coordinator());
  }

  /** The application is handed what it has not yet had of the partition, up to the offset. */
  public void deliver(PartitionOffset reached, ClientProbe member) {
    log.take(reached, member::delivered);
  }

  /** The group starts at this offset, and never reads what is before it. */
  public void skipTo(PartitionOffset start) {
    log.take(start, unused -> {});
  }

  /**
   * The run is over. Each record that waits is put down to the last member that had its partition,
   * or else to any. A fleet that has stopped altogether waits for nothing.
   */
  void reportPending() {
    if (!running.isEmpty()) {
      ClientProbe any = running.iterator().next();
      log.takeAll(batch -> lastOwners.getOrDefault(batch.partition(), any).pending(batch));
      // Each member calls this, and the first has now reported for all.
      running.clear();
    }
  }

  void started(ClientProbe member) {
    running.add(member);
    openLog();
  }

  void stopped(ClientProbe member) {
    running.remove(member);
  }

  void assigned(List<TopicPartition> partitions, ClientProbe member) {
    partitions.forEach(partition -> lastOwners.put(partition, member));
  }

  InitialState.Group initial() {
    return initial;
  }

  private void openLog() {
    if (!open) {
      open = true;
      log.open();
    }
  }
}
