package metasim.core.cluster.broker;

import java.util.ArrayDeque;
import java.util.Deque;
import metasim.core.cluster.broker.process.BrokerProcess;
import metasim.core.cluster.broker.socket.Responder;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Timer;
import metasim.core.network.Connection;
import metasim.core.protocol.InitProducerId;
import metasim.core.protocol.ProducerId;
import metasim.core.settings.ClusterTrait;

/**
 * Handles InitProducerId from blocks that the controller grants, as Kafka's RPCProducerIdManager.
 */
final class ProducerIdManager {
  private static final int BLOCK_SIZE = 1_000;

  /** It asks for the next block when so many ids are left. */
  private static final int RESERVE = 100;

  /** The default of the broker's {@code request.timeout.ms}. */
  private static final long WAIT_US_MAX = 30 * Micros.SECOND;

  private record Waiter(Connection connection, Runnable releaseThread) {}

  private final BrokerProcess process;
  private final Responder responder;

  /** Before 3.6, requests wait for a block on their handler threads, one by one under a lock. */
  private final Deque<Waiter> waiters = new ArrayDeque<>(0);

  private final Timer firstWaiterGivesUp;
  private int idsLeft;
  private boolean asking;

  /** A process that has run since before time 0 is somewhere in a block. Any other has none. */
  ProducerIdManager(BrokerProcess process, Responder responder) {
    this.process = process;
    this.responder = responder;
    firstWaiterGivesUp = process.lifetime().timer(this::answerFirstWaiter);
    if (process.nowUs() == 0) {
      idsLeft = RESERVE + 1 + process.random().child("producer ids").nextInt(BLOCK_SIZE);
    }
  }

  void handle(Connection connection, long delayUs) {
    if (idsLeft > 0 || process.has(ClusterTrait.PRODUCER_IDS_NEVER_BLOCK)) {
      answer(connection, delayUs);
      return;
    }
    waiters.add(new Waiter(connection, responder.holdHandlerThread()));
    if (waiters.size() == 1) {
      firstWaiterGivesUp.setAfter(WAIT_US_MAX);
    }
    askIfLow();
  }

  private void answer(Connection connection, long delayUs) {
    ProducerId id = idsLeft > 0 ? ProducerId.fresh() : null;
    idsLeft = Math.max(0, idsLeft - 1);
    responder.respond(connection, new InitProducerId.Answer(id), delayUs);
    askIfLow();
  }

  private void askIfLow() {
    if (idsLeft <= RESERVE && !asking) {
      asking = true;
      process.controller().allocateProducerIds(() -> process.lifetime().run(this::onBlock));
    }
  }

  private void onBlock() {
    asking = false;
    idsLeft += BLOCK_SIZE;
    while (!waiters.isEmpty() && idsLeft > 0) {
      answerFirstWaiter();
    }
  }

  private void answerFirstWaiter() {
    Waiter waiter = waiters.poll();
    if (waiter != null) {
      answer(waiter.connection(), 0);
      waiter.releaseThread().run();
    }
    firstWaiterGivesUp.setAt(waiters.isEmpty() ? Micros.NEVER : process.nowUs() + WAIT_US_MAX);
  }
}
