package metasim.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Link;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.Port;
import metasim.core.cluster.node.Reply;
import metasim.core.kernel.Micros;
import org.junit.jupiter.api.Test;

/** A server that stands still must not collect for ever what its callers have given up on. */
class PausedServerTest {
  private final ClusterRig rig = ClusterRig.kraft("4.3").start(1);
  private final Incarnation server =
      new Node(rig.world, rig.world.network().newHost("server"), 8, 0).process();
  private final Link link =
      new Link(new Node(rig.world, rig.world.network().newHost("caller"), 9, 1).process());
  private final Port<String> port = new Port<>(server.host());
  private final List<Reply<String>> requests = new ArrayList<>();

  @Test
  void onResumingItReadsItsBacklogAndWhatIsStillAwaited() {
    port.open("service", server.lifetime());
    for (int pause = 0; pause < 2; pause++) {
      requests.clear();
      Runnable resume = server.pause();
      for (int call = 0; call < 200; call++) {
        link.<String, String>call(
            port, Micros.SECOND, (service, reply) -> requests.add(reply), answer -> {}, () -> {});
        rig.run(20);
      }
      resume.run();

      assertThat(requests)
          .hasSize(51)
          .filteredOn(Reply::isAwaited)
          .containsExactly(requests.get(50));
    }
  }
}
