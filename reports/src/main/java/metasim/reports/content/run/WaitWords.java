package metasim.reports.content.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import metasim.core.model.WaitReason;
import metasim.core.result.Step;
import metasim.reports.chart.Colour;
import metasim.reports.page.Text;

/** How a report names a reason for waiting. In {@code remark}, {@code {}} stands for the broker. */
record WaitWords(String title, Colour colour, String remark) {
  private static final Map<WaitReason, WaitWords> ALL =
      Map.ofEntries(
          words(WaitReason.DETECT_CONTROLLER, "Detecting the lost controller", Colour.ORANGE, ""),
          words(
              WaitReason.ELECT_CONTROLLER,
              "Electing a controller",
              Colour.PINK,
              "the vote, and loading the state"),
          words(WaitReason.DETECT_BROKER, "Detecting the lost broker", Colour.ORANGE, "{}"),
          words(
              WaitReason.BROKER_AWAY,
              "Waiting for a broker to return",
              Colour.SKY,
              "{} came back before its session ended, so no leader moved"),
          words(WaitReason.COMMIT, "Committing new leaders", Colour.GREEN, "in place of {}"),
          words(
              WaitReason.APPLY,
              "Brokers applying the change",
              Colour.BLUE,
              "late at {}, which no client setting changes"),
          words(
              WaitReason.NO_LEADER,
              "Waiting on a partition with no leader",
              Colour.INDIGO,
              "no in-sync replica was running"),
          words(WaitReason.NO_TOPIC, "Waiting on a topic that does not exist", Colour.INDIGO, ""),
          words(
              WaitReason.UNDER_MIN_ISR,
              "Too few replicas in sync",
              Colour.INDIGO,
              "fewer than the topic's `min.insync.replicas`"),
          words(
              WaitReason.FOLLOWER_BEHIND,
              "Followers finding the leader and catching up",
              Colour.GREEN,
              "{}"),
          words(
              WaitReason.FOLLOWER_CUT_OFF,
              "Waiting on a follower that is cut off",
              Colour.SKY,
              "{}"),
          words(
              WaitReason.NETWORK_CUT,
              "Cut off from the leader",
              Colour.SKY,
              "the controller could still reach {}, so no leader moved"),
          words(
              WaitReason.STALE_METADATA,
              "Stale metadata",
              Colour.BLUE,
              "{} still named the old leader"),
          words(
              WaitReason.OLD_LEADER,
              "Staying with a replaced leader",
              Colour.VERMILION,
              "{} gave no error, so only the periodic refresh helps"),
          words(WaitReason.OLD_ADDRESS, "Trying an old address", Colour.VERMILION, "{} had moved"),
          words(
              WaitReason.UNANSWERED, "Waiting on an unanswered request", Colour.VERMILION, "to {}"),
          words(WaitReason.SLOW_ANSWER, "Waiting on a slow answer", Colour.SKY, "from {}"),
          words(WaitReason.CONNECTING, "Connecting to a silent host", Colour.PINK, "{}"),
          words(WaitReason.SLOW_CONNECT, "Slow connects and handshakes", Colour.PINK, "at {}"),
          words(
              WaitReason.NO_BOOTSTRAP,
              "No bootstrap server answers",
              Colour.INDIGO,
              "`bootstrap.servers` lists only brokers that are down, such as {}"),
          words(
              WaitReason.RECONNECT_BACKOFF,
              "Client backoff after a lost connection",
              Colour.VERMILION,
              "to {}"),
          words(WaitReason.RETRY_BACKOFF, "Client backoff after an error", Colour.VERMILION, ""),
          words(WaitReason.REFRESH, "Client backoff before a refresh", Colour.VERMILION, ""),
          words(
              WaitReason.OLDER_BATCH,
              "Holding writes back to keep their order",
              Colour.VERMILION,
              "nothing went to {} until an older batch had ended"),
          words(WaitReason.PRODUCER_ID, "Waiting for a producer id", Colour.PINK, "from {}"),
          words(WaitReason.BATCHING, "Filling a batch", Colour.GREEN, ""),
          words(WaitReason.FIND_COORDINATOR, "Finding the group's coordinator", Colour.PINK, ""),
          words(WaitReason.REBALANCE, "Rebalancing the group", Colour.PINK, ""),
          words(WaitReason.DEAD_MEMBER, "Waiting for a member's session to end", Colour.ORANGE, ""),
          words(
              WaitReason.BUSY_MEMBER,
              "Waiting for a busy member to rejoin",
              Colour.ORANGE,
              "it first finishes the records of its last poll"),
          words(
              WaitReason.REBALANCE_DELAY,
              "Waiting for more members",
              Colour.PINK,
              "the group was empty"),
          words(
              WaitReason.UNANSWERED_JOIN,
              "Waiting on an unanswered JoinGroup",
              Colour.VERMILION,
              "the coordinator fell silent during a rebalance"),
          words(
              WaitReason.STOPPED,
              "Consumers stopped",
              Colour.INDIGO,
              "no member of the group was running"),
          words(
              WaitReason.BACKLOG,
              "Working off a backlog",
              Colour.GREEN,
              "each record takes the fleet's `process-time`"),
          words(
              WaitReason.SYNC_COMMIT,
              "Waiting on a synchronous commit",
              Colour.SKY,
              "with `commit: sync`, nothing is processed meanwhile"),
          words(
              WaitReason.LATE_PRODUCER,
              "Waiting for producers",
              Colour.GREY,
              "the record had not been written yet"),
          words(
              WaitReason.UNKNOWN,
              "Not known",
              Colour.GREY,
              "no reason was recorded, but `metasim trace` tells a client's story"));

  static WaitWords of(WaitReason reason) {
    return requireNonNull(ALL.get(reason), reason.name());
  }

  private static Map.Entry<WaitReason, WaitWords> words(
      WaitReason reason, String title, Colour colour, String remark) {
    return Map.entry(reason, new WaitWords(title, colour, remark));
  }

  static Text detail(Step step) {
    return of(step.reason())
        .detail(
            step.partition().isEmpty() ? Text.EMPTY : Text.code(step.partition()),
            step.broker(),
            step.settings());
  }

  /** Where, who stood in the way, and the settings that govern the wait. */
  Text detail(Text where, String brokers, List<String> settings) {
    Text who =
        remark.contains("{}")
            ? Text.of(remark, brokers.isEmpty() ? "a broker" : brokers)
            : Text.of(remark);
    return Text.join(
        "; ", List.of(where, who, Text.list(settings.stream().map(Text::code).toList())));
  }
}
