package metasim.core.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import metasim.core.TestFleet;
import metasim.core.TestScenario;
import metasim.core.cluster.broker.process.ControllerChannel;
import metasim.core.cluster.node.Node;
import metasim.core.cluster.node.World;
import metasim.core.event.ClientId;
import metasim.core.event.ClusterEvent;
import metasim.core.event.Events;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Invariant;
import metasim.core.kernel.Micros;
import metasim.core.kernel.Scheduler;
import metasim.core.metadata.BrokerInfo;
import metasim.core.metadata.ClusterImage;
import metasim.core.metadata.PartitionState;
import metasim.core.metadata.Topic;
import metasim.core.metadata.TopicImage;
import metasim.core.metadata.TopicPartition;
import metasim.core.metrics.RunMeter;
import metasim.core.model.BrokerModel;
import metasim.core.network.Connection;
import metasim.core.network.Endpoint;
import metasim.core.network.Host;
import metasim.core.protocol.ErrorCode;
import metasim.core.protocol.FetchRequest;
import metasim.core.protocol.FetchResponse;
import metasim.core.protocol.IsrProposal;
import metasim.core.protocol.PartitionError;
import metasim.core.protocol.ProduceRequest;
import metasim.core.protocol.ProduceResponse;
import metasim.core.protocol.RecordBatch;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import metasim.core.scenario.Scenario;
import metasim.core.settings.Version;

/** Three brokers with a stand-in for the controller, and bare connections to them. */
final class BrokerRig implements ControllerChannel {
  /** The topic's partitions: 0 is led by broker 1, 1 by broker 2, and 2 lives on broker 1 alone. */
  private static final List<List<Integer>> ASSIGNMENT =
      List.of(List.of(1, 2, 3), List.of(2, 3, 1), List.of(1));

  /** An answer, and when it came in milliseconds. */
  record Answer(double atMs, Response response, ResponseHeader header) {
    List<ErrorCode> errors() {
      List<PartitionError> refusals =
          response instanceof FetchResponse fetch
              ? fetch.refusals()
              : ((ProduceResponse) response).refusals();
      return refusals.stream().map(PartitionError::error).toList();
    }
  }

  /** A client that only takes notes. */
  final class Peer implements Connection.Listener {
    final List<Answer> answers = new ArrayList<>();
    Connection connection;
    double connectedAtMs = Double.NaN;
    boolean lost;

    Peer send(Request... requests) {
      Arrays.stream(requests).forEach(connection::send);
      return this;
    }

    Answer only() {
      assertThat(answers).hasSize(1);
      return answers.get(0);
    }

    @Override
    public void onConnected() {
      connectedAtMs = nowMs();
    }

    @Override
    public void onResponse(Response response, ResponseHeader header) {
      answers.add(new Answer(nowMs(), response, header));
    }

    @Override
    public void onLost() {
      lost = true;
    }
  }

  final World world;
  final DataPlane dataPlane;
  final Topic topic;
  final List<Topic> autoCreated = new ArrayList<>();
  private final Scheduler scheduler = new Scheduler();
  private final List<BrokerInfo> infos = new ArrayList<>();
  private final Map<Integer, Broker> brokers = new TreeMap<>();
  private final Map<Integer, Node> nodes = new TreeMap<>();
  private final Map<Integer, Runnable> resumptions = new TreeMap<>();
  private final Host clientHost;
  private ClusterImage image;
  private int peers;

  BrokerRig() {
    this(new TestScenario());
  }

  BrokerRig(Version version, Map<String, String> config) {
    this(new TestScenario(version, config));
  }

  BrokerRig(TestScenario builder) {
    Scenario scenario =
        builder
            .model(BrokerModel.COLD_ROLE_CHANGE_TIME, Delay.constantMs(1))
            .assignment(ASSIGNMENT)
            .with(TestFleet.producers("java-4.3"))
            .lasting(100)
            .build();
    Events events = new Events(scheduler);
    RunMeter meter = new RunMeter(scenario, scheduler, events, null);
    meter.fleet(0).newClient("app-1");
    world = World.of(scenario, scheduler, 1, events, meter);
    dataPlane = new DataPlane(world);
    clientHost = world.network().newHost("app");
    topic = world.topics().named(TestScenario.TOPIC);
    image = world.initial().image();
    infos.addAll(image.brokers().all());
    events.emit("", new ClusterEvent.ImageCommitted(image, 0));
    for (BrokerInfo info : infos) {
      nodes.put(
          info.id(),
          new Node(world, world.network().host(info.address()), info.id(), info.index()));
      start(info.id()).startWarm(image);
    }
    runMs(0.001);
  }

  Broker broker(int id) {
    return brokers.get(id);
  }

  Node node(int id) {
    return nodes.get(id);
  }

  Broker start(int id) {
    brokers.put(id, dataPlane.start(node(id).spawn(), this));
    return broker(id);
  }

  void crash(int id) {
    node(id).process().kill();
    brokers.remove(id).stop();
  }

  void pause(int id) {
    resumptions.put(id, node(id).process().pause());
  }

  void resume(int id) {
    resumptions.remove(id).run();
  }

  PartitionState state(int partition) {
    return image.partition(new TopicPartition(topic, partition));
  }

  /** Decides a change, which no broker knows of yet. */
  void decide(int partition, int leader, int leaderEpoch, Integer... isr) {
    PartitionState old = state(partition);
    List<PartitionState> states = new ArrayList<>(image.topic(topic).partitions());
    states.set(
        partition,
        new PartitionState(
            leader, leaderEpoch, old.partitionEpoch() + 1, old.replicas(), List.of(isr)));
    TopicImage changed = image.topic(topic).withPartitions(states);
    image = image.next(image.version() + 1, image.brokers(), List.of(changed), List.of());
  }

  void apply(Integer... brokerIds) {
    for (int id : brokerIds) {
      broker(id).updateCache(image);
      broker(id).updateReplicas(image, () -> {});
    }
  }

  Peer connectedTo(int id) {
    Peer peer = new Peer();
    peer.connection = world.network().connectWarm(endpoint(), infos.get(id - 1).address(), peer);
    return peer;
  }

  Peer connectTo(int id) {
    Peer peer = new Peer();
    peer.connection =
        world
            .network()
            .connect(endpoint(), world.network().host(infos.get(id - 1).address()), peer);
    return peer;
  }

  ProduceRequest produce(int acks, int... partitions) {
    return new ProduceRequest(
        acks,
        30 * Micros.SECOND,
        Arrays.stream(partitions)
            .mapToObj(index -> new RecordBatch(new TopicPartition(topic, index), 0, 100))
            .toList());
  }

  FetchRequest fetch(int partition, int leaderEpoch) {
    FetchRequest.Position position =
        new FetchRequest.Position(new TopicPartition(topic, partition), leaderEpoch, 0);
    return new FetchRequest(List.of(position), 500 * Micros.MILLISECOND, 1);
  }

  /** Returns how many events ran. */
  long runMs(double millis) {
    long endUs = scheduler.nowUs() + Math.round(millis * Micros.MILLISECOND);
    long before = scheduler.steps();
    while (scheduler.step(endUs)) {
      dataPlane.invariants().forEach(Invariant::check);
    }
    return scheduler.steps() - before;
  }

  double nowMs() {
    return Micros.toMillis(scheduler.nowUs());
  }

  @Override
  public void alterIsr(IsrProposal proposal, Consumer<Optional<PartitionState>> onAnswer) {
    int partition = proposal.partition().partition();
    PartitionState known = proposal.known();
    decide(partition, known.leader(), known.leaderEpoch(), proposal.isr().toArray(Integer[]::new));
    PartitionState decided = state(partition);
    scheduler.after(Micros.MILLISECOND, () -> onAnswer.accept(Optional.of(decided)));
  }

  @Override
  public void autoCreate(Topic missing) {
    autoCreated.add(missing);
  }

  @Override
  public void allocateProducerIds(Runnable onGranted) {
    scheduler.after(Micros.MILLISECOND, onGranted);
  }

  private Endpoint endpoint() {
    String name = "app-" + ++peers;
    return new Endpoint(name, new ClientId(0, 0), clientHost, world.random(name, "network"));
  }
}
