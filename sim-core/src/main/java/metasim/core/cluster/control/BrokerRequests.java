package metasim.core.cluster.control;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import metasim.core.cluster.broker.ControllerChannel;
import metasim.core.cluster.node.Incarnation;
import metasim.core.cluster.node.Port;
import metasim.core.cluster.state.IsrProposal;
import metasim.core.cluster.state.Leaders;
import metasim.core.cluster.state.MetadataDelta;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicPartition;
import metasim.core.settings.BrokerSettings;

/** Takes a broker's AlterPartition and CreateTopics requests to the active controller. */
final class BrokerRequests<C extends Controller> implements ControllerChannel {
  private record Waiting(IsrProposal proposal, Consumer<Optional<PartitionState>> onAnswer) {}

  private final ClusterContext site;
  private final Incarnation process;
  private final Batcher<Waiting, Optional<PartitionState>> proposals;
  private final Batcher<Topic, Topic> creations;
  private final Set<Topic> beingCreated = new HashSet<>();

  BrokerRequests(
      ClusterContext site, Incarnation process, Supplier<Optional<Port<C>>> knownController) {
    this.site = site;
    this.process = process;
    int brokerId = process.node().id();
    this.proposals =
        new Batcher<>(
            knownController,
            (draft, waiting) -> Leaders.alterIsr(draft, brokerId, waiting.proposal()),
            (waiting, answer) -> waiting.onAnswer().accept(answer));
    this.creations =
        new Batcher<>(
            knownController,
            (draft, topic) -> {
              site.admin().autoCreate(draft, topic);
              return topic;
            },
            (topic, unused) -> beingCreated.remove(topic));
  }

  @Override
  public void alterIsr(
      TopicPartition partition,
      PartitionState known,
      List<Integer> isr,
      Consumer<Optional<PartitionState>> onAnswer) {
    proposals.add(new Waiting(new IsrProposal(partition, known, List.copyOf(isr)), onAnswer));
  }

  @Override
  public void autoCreate(Topic topic) {
    if (beingCreated.add(topic)) {
      creations.add(topic);
    }
  }

  /** Has one request under way at a time. What comes up meanwhile goes into the next. */
  private final class Batcher<T, R> {
    private final NodeToControllerChannel<C> line;
    private final BiFunction<MetadataDelta, T, R> decision;
    private final BiConsumer<T, R> onAnswer;
    private final List<T> unanswered = new ArrayList<>();

    Batcher(
        Supplier<Optional<Port<C>>> knownController,
        BiFunction<MetadataDelta, T, R> decision,
        BiConsumer<T, R> onAnswer) {
      long timeoutUs = site.config().micros(BrokerSettings.CONTROLLER_SOCKET_TIMEOUT_MS);
      this.line = new NodeToControllerChannel<>(process, knownController, timeoutUs);
      this.decision = decision;
      this.onAnswer = onAnswer;
    }

    void add(T item) {
      unanswered.add(item);
      if (unanswered.size() == 1) {
        process.lifetime().after(0, this::send);
      }
    }

    private void send() {
      List<T> batch = List.copyOf(unanswered);
      line.<List<R>>send(
          (controller, reply) ->
              controller.decide(
                  draft -> batch.stream().map(item -> decision.apply(draft, item)).toList(), reply),
          this::answer,
          this::send);
    }

    private void answer(List<R> answers) {
      for (int i = 0; i < answers.size(); i++) {
        onAnswer.accept(unanswered.get(i), answers.get(i));
      }
      unanswered.subList(0, answers.size()).clear();
      if (!unanswered.isEmpty()) {
        send();
      }
    }
  }
}
