package metasim.core.incident;

import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import metasim.core.kernel.Micros;
import metasim.core.model.WaitReason;
import metasim.core.result.WaitTotal;
import metasim.core.scenario.FleetSpec;
import metasim.core.scenario.Scenario;
import metasim.core.scenario.Target;

/** Adds up the stalls of all clients by what they waited for. */
public final class WaitTotals {
  private static final int NAMED_MAX = 4;

  /** A broker, topic or fleet with less than this share of the first one's time goes unnamed. */
  private static final double NOTABLE_SHARE = 0.05;

  private final Scenario scenario;
  private final Map<WaitReason, Sum> sums = new EnumMap<>(WaitReason.class);

  private static final class Sum {
    final Map<String, Long> fleetsUs = new LinkedHashMap<>();
    final Map<String, Long> topicsUs = new LinkedHashMap<>();
    final Map<Integer, Long> brokersUs = new TreeMap<>();
    final Map<String, Long> settingsUs = new LinkedHashMap<>();
    long totalUs;
    int clients;
  }

  public WaitTotals(Scenario scenario) {
    this.scenario = scenario;
  }

  /** Takes all stalls of one client. */
  public void add(FleetSpec fleet, List<List<Wait>> stalls) {
    long measureFromUs = Micros.of(scenario.measureFrom());
    Map<WaitReason, List<String>> settings = new EnumMap<>(WaitReason.class);
    for (List<Wait> waits : stalls) {
      BitSet outlasted = GoverningSettings.outlasted(waits);
      for (int index = 0; index < waits.size(); index++) {
        Wait wait = waits.get(index);
        long lengthUs = wait.toUs() - Math.max(wait.fromUs(), measureFromUs);
        if (lengthUs <= 0) {
          continue;
        }
        WaitReason reason = wait.cause().reason();
        Sum sum = sums.computeIfAbsent(reason, unused -> new Sum());
        sum.clients += settings.containsKey(reason) ? 0 : 1;
        sum.totalUs += lengthUs;
        sum.fleetsUs.merge(fleet.name(), lengthUs, Long::sum);
        sum.topicsUs.merge(wait.partition().topic().name(), lengthUs, Long::sum);
        if (wait.cause().brokerId() != Cause.NO_BROKER) {
          sum.brokersUs.merge(wait.cause().brokerId(), lengthUs, Long::sum);
        }
        // A setting is named only if it governs more of the time than it does not.
        long governedUs = outlasted.get(index) ? -lengthUs : lengthUs;
        settings
            .computeIfAbsent(reason, unused -> GoverningSettings.of(wait, scenario, fleet))
            .forEach(setting -> sum.settingsUs.merge(setting, governedUs, Long::sum));
      }
    }
  }

  public List<WaitTotal> totals() {
    return sums.entrySet().stream()
        .map(entry -> total(entry.getKey(), entry.getValue()))
        .sorted(Comparator.comparingDouble(WaitTotal::clientMs).reversed())
        .toList();
  }

  private WaitTotal total(WaitReason reason, Sum sum) {
    List<Integer> brokers = notable(sum.brokersUs).sorted().toList();
    sum.settingsUs.values().removeIf(governedUs -> governedUs < NOTABLE_SHARE * sum.totalUs);
    return new WaitTotal(
        reason,
        Micros.toMillis(sum.totalUs),
        sum.clients,
        notable(sum.fleetsUs).toList(),
        notable(sum.topicsUs).toList(),
        labels(brokers),
        scenario.cluster().rackOfAll(brokers),
        notable(sum.settingsUs).limit(NAMED_MAX).toList());
  }

  static List<String> labels(Collection<Integer> brokers) {
    return brokers.stream().map(id -> new Target.Broker(id).label()).toList();
  }

  private static <T> Stream<T> notable(Map<T, Long> timesUs) {
    long mostUs = timesUs.values().stream().max(Long::compare).orElse(0L);
    return timesUs.entrySet().stream()
        .filter(entry -> entry.getValue() >= NOTABLE_SHARE * mostUs)
        .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey);
  }
}
