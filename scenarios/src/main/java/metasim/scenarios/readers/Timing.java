package metasim.scenarios.readers;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import metasim.core.scenario.ClusterSpec;
import metasim.core.scenario.Event;
import metasim.core.scenario.FleetAction;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.NodeAction;
import metasim.core.settings.BrokerSettings;
import metasim.core.settings.Config;
import metasim.scenarios.Durations;
import metasim.scenarios.Limits;
import metasim.scenarios.keys.EventKeys;
import metasim.scenarios.keys.FleetKeys;
import metasim.scenarios.keys.Key;
import metasim.scenarios.keys.ScenarioKeys;

/** How long a scenario runs, and where its measurement starts. */
record Timing(Duration duration, Duration measureFrom) {
  private static final Duration AFTERMATH = Duration.ofSeconds(60);

  /** What the default duration allows for one node's shutdown and its return to the ISR. */
  private static final Duration ROLLING_TURN_ALLOWANCE = Duration.ofSeconds(10);

  /** The default duration is longer by {@code settling}. */
  static Timing read(Fields root, List<Event> events, List<FleetSpec> fleets, Duration settling) {
    return new Timing(
        root.find(ScenarioKeys.DURATION)
            .orElseGet(() -> lastChange(events, fleets).plus(settling).plus(AFTERMATH)),
        root.find(ScenarioKeys.MEASURE_FROM).orElseGet(() -> firstChange(events, fleets)));
  }

  /** After a preset's roll, leaders return only with the controller's own next check. */
  static Duration settling(List<Fields> events, ClusterSpec cluster) {
    Config config = cluster.config();
    return events.stream().anyMatch(event -> event.has(EventKeys.PRESET))
            && config.get(BrokerSettings.AUTO_LEADER_REBALANCE_ENABLE)
        ? Duration.ofSeconds(
            config.intValue(BrokerSettings.LEADER_IMBALANCE_CHECK_INTERVAL_SECONDS))
        : Duration.ZERO;
  }

  private static Duration firstChange(List<Event> events, List<FleetSpec> fleets) {
    return Stream.concat(
            events.stream().map(Event::at),
            fleets.stream().flatMap(fleet -> Stream.ofNullable(fleet.start())))
        .min(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  private static Duration lastChange(List<Event> events, List<FleetSpec> fleets) {
    Map<String, Integer> sizes = new HashMap<>();
    fleets.forEach(fleet -> sizes.put(fleet.name(), fleet.count()));
    return latest(
        Stream.concat(
            lastTurns(events, sizes),
            fleets.stream()
                .flatMap(
                    fleet -> Stream.ofNullable(fleet.start()).map(fleet.startJitter()::plus))));
  }

  /** When a drill's last fault is over. Drills are read before the fleets are. */
  static Duration endOfDrill(List<Event> events, List<Fields> entries, List<Fields> fleets) {
    Map<String, Integer> sizes = new HashMap<>();
    for (Fields fleet : fleets) {
      sizes.put(
          FleetKeys.NAME.peek(fleet.mapping()).orElse(""),
          FleetKeys.COUNT.peek(fleet.mapping()).orElse(1));
    }
    return latest(Stream.concat(lastTurns(events, sizes), entries.stream().map(Timing::end)));
  }

  private static Stream<Duration> lastTurns(List<Event> events, Map<String, Integer> sizes) {
    return events.stream().map(event -> lastStep(event).plus(laterTurns(event, sizes)));
  }

  private static Duration latest(Stream<Duration> times) {
    return times.max(Comparator.naturalOrder()).orElse(Duration.ZERO);
  }

  /** From the first turn of a fleet's clients to the last. */
  private static Duration laterTurns(Event event, Map<String, Integer> sizes) {
    if (!(event.action() instanceof FleetAction.InTurns action)) {
      return Duration.ZERO;
    }
    FleetAction.Turns turns = action.turns();
    int clients = turns.clients().of(sizes.getOrDefault(action.fleet(), 0));
    return turns
        .every()
        .multipliedBy(Math.max(0, clients - 1) / Math.max(1, turns.batch().of(clients)));
  }

  /** A rolling restart is many events. Its last is the last node's return. */
  private static Duration lastStep(Event event) {
    if (!(event.action() instanceof NodeAction.RollingRestart roll)) {
      return event.at();
    }
    Duration away =
        roll.downtime().plus(Collections.max(List.of(roll.startup(), roll.policy().firstCheck())));
    Duration turn =
        Collections.max(
            List.of(
                away.plus(ROLLING_TURN_ALLOWANCE).plus(roll.policy().pauseBetween()),
                roll.every()));
    return event.at().plus(turn.multipliedBy(Math.max(0, roll.nodes().size() - 1))).plus(away);
  }

  void check(Fields root, List<Fields> events, List<Fields> fleets) {
    if (duration.compareTo(Duration.ofMillis(1)) < 0) {
      root.error(ScenarioKeys.DURATION, "must be at least 1ms", "");
    } else if (duration.compareTo(Limits.DURATION) > 0) {
      root.error(
          ScenarioKeys.DURATION,
          "would be over the limit of " + Limits.DURATION.toHours() + "h",
          "set a shorter one");
    } else {
      requireBefore(duration, root, ScenarioKeys.MEASURE_FROM);
      events.forEach(event -> requireBefore(duration, event, EventKeys.AT));
      fleets.forEach(fleet -> requireBefore(duration, fleet, FleetKeys.START));
      if (!root.has(ScenarioKeys.DURATION)) {
        events.forEach(this::warnIfOutlasting);
      }
    }
  }

  private void warnIfOutlasting(Fields event) {
    if (end(event).compareTo(duration) >= 0) {
      event.warn(
          EventKeys.FOR,
          "lasts to the end of the run, which by default is "
              + AFTERMATH.toSeconds()
              + "s after the last event begins",
          "set a longer duration, to see the recovery");
    }
  }

  /** When an event that has a length is over; else 0. */
  private static Duration end(Fields event) {
    return EventKeys.FOR
        .peek(event.mapping())
        .flatMap(length -> EventKeys.AT.peek(event.mapping()).map(length::plus))
        .orElse(Duration.ZERO);
  }

  private static void requireBefore(Duration end, Fields fields, Key<Duration> key) {
    fields
        .find(key)
        .filter(time -> time.compareTo(end) >= 0)
        .ifPresent(
            time ->
                fields.error(
                    key,
                    Durations.format(time)
                        + " is not before the end of the run, at "
                        + Durations.format(end),
                    "raise duration"));
  }
}
