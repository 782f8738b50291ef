package metasim.cli;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;

/**
 * Notices a heap that is all but full, where the JVM would collect for minutes before giving up.
 */
final class MemoryGuard {
  private static final long WINDOW_MS = 3_000;
  private static final double COLLECTING_SHARE_MAX = 0.9;

  /** The old generation is two thirds of the heap. With less in use, long pauses are no crisis. */
  private static final double HEAP_SHARE_MIN = 0.6;

  private MemoryGuard() {}

  /** Watches from a background thread, which runs the action if the heap is exhausted. */
  static void start(Runnable onExhaustion) {
    Thread guard =
        new Thread(
            () -> {
              try {
                awaitExhaustion();
                onExhaustion.run();
              } catch (InterruptedException | OutOfMemoryError | LinkageError e) {
                // The command goes on unguarded, and reports a full heap itself.
              }
            },
            "memory-guard");
    guard.setDaemon(true);
    guard.start();
  }

  private static void awaitExhaustion() throws InterruptedException {
    // A short command should not pay for loading the management classes.
    Thread.sleep(WINDOW_MS);
    Runtime runtime = Runtime.getRuntime();
    while (true) {
      long startNs = System.nanoTime();
      long collectingMs = collectingMs();
      Thread.sleep(WINDOW_MS);
      double collectingShare =
          (double) (collectingMs() - collectingMs)
              / TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs);
      double heapShare =
          (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
      if (collectingShare > COLLECTING_SHARE_MAX && heapShare > HEAP_SHARE_MIN) {
        return;
      }
    }
  }

  private static long collectingMs() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> !collector.getName().matches(".*(Cycles|Concurrent).*"))
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }
}
