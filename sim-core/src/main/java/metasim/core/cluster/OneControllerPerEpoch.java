package metasim.core.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import metasim.core.cluster.control.ControlPlane;
import metasim.core.cluster.node.Node;
import metasim.core.kernel.Invariant;

/** No two nodes ever lead the control plane in the same epoch. */
final class OneControllerPerEpoch implements Invariant {
  private final Supplier<List<ControlPlane.Claim>> claims;
  private final Map<Integer, Node> leaders = new HashMap<>();

  OneControllerPerEpoch(Supplier<List<ControlPlane.Claim>> claims) {
    this.claims = claims;
  }

  @Override
  public void check() {
    for (ControlPlane.Claim claim : claims.get()) {
      Node first = leaders.putIfAbsent(claim.epoch(), claim.node());
      if (first != null && first != claim.node()) {
        throw new IllegalStateException(
            first.name() + " and " + claim.node().name() + " both led epoch " + claim.epoch());
      }
    }
  }
}
