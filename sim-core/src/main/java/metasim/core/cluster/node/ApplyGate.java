package metasim.core.cluster.node;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.kernel.Lifetime;

/** Holds back the metadata that has reached a broker, for the faults that delay or block it. */
public final class ApplyGate {
  private final Node node;
  private final Lifetime lifetime;
  private final boolean ignoresDelays;
  private final Deque<Runnable> blocked = new ArrayDeque<>();
  private long lastDueUs;
  private int delayed;
  private int blocks;

  ApplyGate(Node node, Lifetime lifetime, boolean ignoresDelays) {
    this.node = node;
    this.lifetime = lifetime;
    this.ignoresDelays = ignoresDelays;
  }

  /** Runs the action after the node's present delay, and after all that were delayed before it. */
  public void delay(Runnable action) {
    long delayUs = delayUs();
    if (delayUs == 0 && delayed == 0) {
      action.run();
      return;
    }
    delayed++;
    lastDueUs = Math.max(lastDueUs, lifetime.nowUs() + delayUs);
    lifetime.at(
        lastDueUs,
        () -> {
          delayed--;
          action.run();
        });
  }

  public void whenUnblocked(Runnable action) {
    if (blocks == 0) {
      action.run();
    } else {
      blocked.add(action);
    }
  }

  /** Returns what lifts the block. A restart lifts it too. */
  public Runnable block() {
    blocks++;
    return () -> {
      blocks--;
      while (blocks == 0 && !blocked.isEmpty()) {
        lifetime.run(blocked.remove());
      }
    };
  }

  /** Whether metadata that arrived now would have to wait. */
  public boolean isHolding() {
    return blocks > 0 || delayed > 0 || delayUs() > 0;
  }

  private long delayUs() {
    return ignoresDelays ? 0 : node.applyDelayUs();
  }
}
