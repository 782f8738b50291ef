package metasim.lab.recording;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * Something done to the cluster.
 *
 * @param target the part that the node plays or, for {@code create-topic}, the topic
 * @param node in a setup, null unless it is the same in all runs
 * @param startupMs how long a start is expected to take; what the runs show counts for more
 */
public record Fault(
    @JsonProperty("t_ms") long timeMs,
    Kind action,
    @Nullable String target,
    @Nullable Integer node,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long startupMs) {
  public static final String BROKER = "broker";
  public static final String ACTIVE_CONTROLLER = "active-controller";
  public static final String STANDBY_CONTROLLER = "standby-controller";

  public Fault {
    requireNonNull(action, "action is missing");
  }

  /** What is done. */
  public enum Kind {
    KILL,
    TERMINATE,
    START,
    PAUSE,
    RESUME,
    ISOLATE,
    HEAL,
    @JsonProperty("elect-preferred")
    ELECT_PREFERRED,
    @JsonProperty("create-topic")
    CREATE_TOPIC;

    /** Whether the node stops serving. */
    public boolean hits() {
      return this == KILL || this == TERMINATE || this == PAUSE || this == ISOLATE;
    }

    /** Whether it only ends an earlier fault. */
    public boolean ends() {
      return this == RESUME || this == HEAL;
    }
  }

  /** This fault as it took place in one run. */
  public Fault happened(long actualMs, @Nullable Integer actualNode) {
    return new Fault(actualMs, action, target, actualNode, null);
  }
}
