package metasim.reports.content.run;

import java.util.List;
import metasim.core.model.WaitReason;
import metasim.core.result.Step;
import metasim.reports.chart.Colour;
import metasim.reports.page.Text;

/** How a report names a reason for waiting. In {@code remark}, {@code {}} stands for the broker. */
record WaitWords(String title, Colour colour, String remark) {
  static WaitWords of(WaitReason reason) {
    return switch (reason) {
      case DETECT_CONTROLLER -> new WaitWords("Detecting the lost controller", Colour.ORANGE, "");
      case ELECT_CONTROLLER ->
          new WaitWords("Electing a controller", Colour.PINK, "the vote, and loading the state");
      case DETECT_BROKER -> new WaitWords("Detecting the lost broker", Colour.ORANGE, "{}");
      case BROKER_AWAY ->
          new WaitWords(
              "Waiting for a broker to return",
              Colour.SKY,
              "{} came back before its session ended, so no leader moved");
      case COMMIT -> new WaitWords("Committing new leaders", Colour.GREEN, "in place of {}");
      case APPLY ->
          new WaitWords(
              "Brokers applying the change",
              Colour.BLUE,
              "late at {}, which no client setting changes");
      case NO_LEADER ->
          new WaitWords(
              "Waiting on a partition with no leader",
              Colour.INDIGO,
              "no in-sync replica was running");
      case NO_TOPIC -> new WaitWords("Waiting on a topic that does not exist", Colour.INDIGO, "");
      case UNDER_MIN_ISR -> new WaitWords("Too few replicas in sync", Colour.INDIGO, "");
      case FOLLOWER_BEHIND ->
          new WaitWords("Followers finding the leader and catching up", Colour.GREEN, "{}");
      case FOLLOWER_CUT_OFF ->
          new WaitWords("Waiting on a follower that is cut off", Colour.SKY, "{}");
      case NETWORK_CUT ->
          new WaitWords(
              "Cut off from the leader",
              Colour.SKY,
              "the controller could still reach {}, so no leader moved");
      case STALE_METADATA ->
          new WaitWords("Stale metadata", Colour.BLUE, "{} still named the old leader");
      case OLD_LEADER ->
          new WaitWords(
              "Staying with a replaced leader",
              Colour.VERMILION,
              "{} gave no error, so only the periodic refresh helps");
      case OLD_ADDRESS -> new WaitWords("Trying an old address", Colour.VERMILION, "{} had moved");
      case UNANSWERED ->
          new WaitWords("Waiting on an unanswered request", Colour.VERMILION, "to {}");
      case SLOW_ANSWER -> new WaitWords("Waiting on a slow answer", Colour.SKY, "from {}");
      case CONNECTING -> new WaitWords("Connecting to a silent host", Colour.PINK, "{}");
      case SLOW_CONNECT -> new WaitWords("Slow connects and handshakes", Colour.PINK, "at {}");
      case NO_BOOTSTRAP ->
          new WaitWords(
              "No bootstrap server answers",
              Colour.INDIGO,
              "`bootstrap.servers` lists only brokers that are down, such as {}");
      case RECONNECT_BACKOFF ->
          new WaitWords("Client backoff after a lost connection", Colour.VERMILION, "to {}");
      case RETRY_BACKOFF -> new WaitWords("Client backoff after an error", Colour.VERMILION, "");
      case REFRESH -> new WaitWords("Client backoff before a refresh", Colour.VERMILION, "");
      case OLDER_BATCH ->
          new WaitWords(
              "Holding writes back to keep their order",
              Colour.VERMILION,
              "nothing went to {} until an older batch had ended");
      case PRODUCER_ID -> new WaitWords("Waiting for a producer id", Colour.PINK, "from {}");
      case BATCHING -> new WaitWords("Filling a batch", Colour.GREEN, "");
      case FIND_COORDINATOR -> new WaitWords("Finding the group's coordinator", Colour.PINK, "");
      case REBALANCE -> new WaitWords("Rebalancing the group", Colour.PINK, "");
      case DEAD_MEMBER -> new WaitWords("Waiting for a member's session to end", Colour.ORANGE, "");
      case BUSY_MEMBER ->
          new WaitWords(
              "Waiting for a busy member to rejoin",
              Colour.ORANGE,
              "it first finishes the records of its last poll");
      case REBALANCE_DELAY ->
          new WaitWords("Waiting for more members", Colour.PINK, "the group was empty");
      case UNANSWERED_JOIN ->
          new WaitWords(
              "Waiting on an unanswered JoinGroup",
              Colour.VERMILION,
              "the coordinator fell silent during a rebalance");
      case STOPPED ->
          new WaitWords("Consumers stopped", Colour.INDIGO, "no member of the group was running");
      case BACKLOG ->
          new WaitWords(
              "Working off a backlog",
              Colour.GREEN,
              "each record takes the fleet's `process-time`");
      case SYNC_COMMIT ->
          new WaitWords(
              "Waiting on a synchronous commit",
              Colour.SKY,
              "with `commit: sync`, nothing is processed meanwhile");
      case LATE_PRODUCER ->
          new WaitWords(
              "Waiting for producers", Colour.GREY, "the record had not been written yet");
      case UNKNOWN ->
          new WaitWords(
              "Not known",
              Colour.GREY,
              "no reason was recorded, but `metasim trace` tells a client's story");
    };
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
