package metasim.core.cluster.zookeeper;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ephemeral nodes at one moment, as a broker reads them when a watch has fired.
 *
 * @param version rises with each change
 * @param byId in ascending order
 * @param controller who holds {@code /controller}
 */
record EphemeralNodes(
    long version, Map<Integer, Member> byId, @Nullable Member controller, int controllerEpoch) {
  static final EphemeralNodes UNKNOWN = new EphemeralNodes(-1, Map.of(), null, 0);

  boolean has(int brokerId, long session) {
    Member member = byId.get(brokerId);
    return member != null && member.session() == session;
  }

  Collection<Member> members() {
    return byId.values();
  }
}
