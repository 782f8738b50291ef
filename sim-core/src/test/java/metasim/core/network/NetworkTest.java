package metasim.core.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import metasim.core.event.ClientId;
import metasim.core.kernel.Delay;
import metasim.core.kernel.Micros;
import metasim.core.kernel.RandomStream;
import metasim.core.kernel.Scheduler;
import metasim.core.kernel.Timer;
import metasim.core.metadata.Address;
import metasim.core.model.Model;
import metasim.core.model.NetworkModel;
import metasim.core.protocol.Handshake;
import metasim.core.protocol.Request;
import metasim.core.protocol.Response;
import metasim.core.protocol.ResponseHeader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One client host and one server host, 1 ms apart. The server accepts and takes notes. */
class NetworkTest implements Server, Connection.Listener {
  private static final ResponseHeader HEADER = new ResponseHeader(0, 0);

  private final Scheduler scheduler = new Scheduler();
  private final List<String> seen = new ArrayList<>();
  private Network network;
  private Host client;
  private Host server;
  private boolean backlogFull;
  private BusyLink busyLink;

  @BeforeEach
  void setUp() {
    wire(Delay.constantMs(1));
  }

  @Test
  void connectingTakesOneRoundTrip() {
    connect();

    assertThat(runMs(10)).containsExactly("1 SYN", "2 connected");
  }

  @Test
  void closedPortRefusesAfterOneRoundTrip() {
    server.listen(null);
    connect();

    assertThat(runMs(10)).containsExactly("2 lost");
  }

  @Test
  void droppedSynIsSentAgainAfterOneThenTwoSeconds() {
    backlogFull = true;
    connect();
    assertThat(runMs(2_000)).containsExactly("1 SYN", "1002 SYN");

    backlogFull = false;
    assertThat(runMs(2_000)).containsExactly("3003 SYN", "3004 connected");
  }

  @Test
  void vanishedHostIsSilentUntilItIsBack() {
    network.setVanished(server, true);
    connect();
    assertThat(runMs(5_000)).isEmpty();

    network.setVanished(server, false);
    assertThat(runMs(5_000)).containsExactly("7001 SYN", "7002 connected");
  }

  @Test
  void secondRequestIsReadOnlyWhenTheServerResumesReading() {
    Connection connection = warm();
    connection.send(Handshake.TLS);
    connection.send(Handshake.API_VERSIONS);
    assertThat(runMs(10)).containsExactly("1 request TLS");

    connection.resumeReading(5 * Micros.MILLISECOND);
    assertThat(runMs(10)).containsExactly("15 request API_VERSIONS");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void responsesKeepTheirOrderWhateverTheirDelays(long seed) {
    wire(Delay.uniformMs(1, 50));
    Connection connection = network.connectWarm(endpoint(seed), server.address(), this);
    for (Handshake response : Handshake.values()) {
      connection.reply(response, HEADER, 0);
    }

    assertThat(runMs(100))
        .extracting(line -> Handshake.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .containsExactly(Handshake.values());
  }

  @Test
  void connectIsGivenUpAfterSixRetries() {
    network.setVanished(server, true);
    connect();

    assertThat(runMs(300_000)).containsExactly("127000 timed out");
  }

  @ParameterizedTest
  @CsvSource({"100, 201", "250, 601", "45000, 51001", "205000, 324601"})
  void whatIsSentIntoACutArrivesWithTheNextRetransmission(long cutMs, long arrivalMs) {
    Connection connection = warm();
    network.add(LinkFault.cut(List.of(server), List.of()));
    connection.send(Handshake.TLS);
    assertThat(runMs(cutMs)).isEmpty();

    network.healAll();
    assertThat(runMs(200_000)).containsExactly(arrivalMs + " request TLS");
  }

  @Test
  void eachEndRetransmitsByItselfAndLaterWritesWaitBehindTheLostOne() {
    Connection connection = warm();
    network.add(LinkFault.cut(List.of(server), List.of()));
    connection.reply(Handshake.TLS, HEADER, 0);
    runMs(1_500);
    network.healAll();
    connection.reply(Handshake.API_VERSIONS, HEADER, 0);
    connection.send(Handshake.TLS);

    assertThat(runMs(5_000))
        .containsExactly("1501 request TLS", "3001 response TLS", "3001 response API_VERSIONS");
  }

  @Test
  void writeIsGivenUpAfterFifteenRetries() {
    Connection connection = warm();
    network.add(LinkFault.cut(List.of(server), List.of()));
    connection.send(Handshake.TLS);

    assertThat(runMs(1_000_000)).containsExactly("924600 timed out");
  }

  @ParameterizedTest
  @CsvSource({"50000, 2", "52000, 0"})
  void closedSocketStillDeliversWhatItHeldUnlessTheCutOutlastsItsRetries(long cutMs, int arrivals) {
    Connection connection = warm();
    network.add(LinkFault.cut(List.of(server), List.of()));
    connection.send(Handshake.TLS);
    connection.close();
    runMs(cutMs);
    network.healAll();

    assertThat(runMs(200_000)).hasSize(arrivals);
  }

  @Test
  void hostThatIsBackResetsAnOldConnectionOnlyWhenItIsWrittenTo() {
    Connection connection = warm();
    network.setVanished(server, true);
    connection.reset();
    network.setVanished(server, false);
    assertThat(runMs(5_000)).isEmpty();

    connection.send(Handshake.TLS);
    assertThat(runMs(10)).containsExactly("5002 lost");
  }

  /** Its request times out at 30 s, and connects begin at 31, 42 and 63 s. */
  @ParameterizedTest
  @CsvSource({"7000, 12600", "26000, 31000", "35000, 38000", "46000, 49000", "58000, 63000"})
  void busyLinkResumesWithItsNextRetransmissionOrSyn(long cutMs, long resumesMs) {
    Timer attempt = scheduler.timer(this::tryBusyLink);
    busyLink = new BusyLink(network, attempt, 30 * Micros.SECOND, Micros.SECOND);
    network.watch(this::tryBusyLink);
    network.add(LinkFault.cut(List.of(server), List.of()));
    runMs(cutMs);
    network.healAll();

    assertThat(runMs(60_000)).containsExactly(resumesMs + " carries");
  }

  @Test
  void cutBetweenTwoSidesLeavesOthersConnected() {
    Host third = network.newHost("third");
    network.add(LinkFault.cut(List.of(client), List.of(server)));

    assertThat(network.isReachable(server, client)).isFalse();
    assertThat(network.isReachable(client, third)).isTrue();
    assertThat(network.isReachable(third, server)).isTrue();
  }

  @Test
  void slowLinksAddUpInBothDirections() {
    network.add(LinkFault.slow(List.of(client), List.of(), 10 * Micros.MILLISECOND));
    network.add(LinkFault.slow(List.of(server), List.of(), 5 * Micros.MILLISECOND));
    connect();

    assertThat(runMs(100)).containsExactly("16 SYN", "32 connected");
  }

  @Test
  void clientHearsNothingAfterClosing() {
    Connection connection = warm();
    connection.reply(Handshake.TLS, HEADER, 0);
    connection.close();

    assertThat(runMs(10)).containsExactly("1 closed");
  }

  @Test
  void resetDropsUnreadRequestsAndTellsTheClientOnce() {
    Connection connection = warm();
    connection.send(Handshake.TLS);
    connection.reset();
    connection.reset();

    assertThat(runMs(10)).containsExactly("1 lost");
  }

  @Test
  void serverMessageIsResentAcrossACutWhileItIsWanted() {
    network.add(LinkFault.cut(List.of(server), List.of()));
    RandomStream jitter = new RandomStream(1);
    network.transmit(client, server, jitter, () -> note("sent once"));
    network.transmitWhile(
        () -> true, Retransmission.DATA, client, server, jitter, () -> note("wanted"));
    network.transmitWhile(
        () -> scheduler.nowUs() == 0,
        Retransmission.DATA,
        client,
        server,
        jitter,
        () -> note("given up"));
    runMs(300);
    network.healAll();

    assertThat(runMs(5_000)).containsExactly("601 wanted");
  }

  @Test
  void dnsGivesTheOldAddressUntilItsTtlIsOver() {
    Host replacement = network.newHost("replacement");
    network.dns().point(1, server.address());
    network.dns().point(1, replacement.address());

    runMs(29_999);
    assertThat(network.dns().resolve(1)).isSameAs(server);
    runMs(2);
    assertThat(network.dns().resolve(1)).isSameAs(replacement);
  }

  private void tryBusyLink() {
    if (busyLink.carries(client, server)) {
      note("carries");
    }
  }

  private void wire(Delay delay) {
    network = new Network(scheduler, Model.DEFAULT.with(NetworkModel.DELAY, delay));
    client = network.newHost("client");
    server = network.newHost("server");
    server.listen(this);
  }

  private Endpoint endpoint(long seed) {
    return new Endpoint("client", ClientId.NONE, client, new RandomStream(seed));
  }

  private void connect() {
    network.connect(endpoint(1), server, this);
  }

  private Connection warm() {
    return network.connectWarm(endpoint(1), server.address(), this);
  }

  /** Returns what happened since the last call, each with its time in milliseconds. */
  private List<String> runMs(long millis) {
    long endUs = scheduler.nowUs() + millis * Micros.MILLISECOND;
    scheduler.at(endUs, () -> {});
    boolean ran = true;
    while (ran) {
      ran = scheduler.step(endUs + 1);
    }
    List<String> happened = List.copyOf(seen);
    seen.clear();
    return happened;
  }

  private void note(String what) {
    seen.add(scheduler.nowUs() / Micros.MILLISECOND + " " + what);
  }

  @Override
  public boolean offer(Connection connection) {
    note("SYN");
    return !backlogFull;
  }

  @Override
  public void adopt(Connection connection) {}

  @Override
  public boolean adoptLatent(Consumer<Address> make) {
    return false;
  }

  @Override
  public void noteIdleSince(long timeUs) {}

  @Override
  public void onRequest(Connection connection, Request request) {
    note("request " + request);
  }

  @Override
  public void onClosed(Connection connection) {
    note("closed");
  }

  @Override
  public void onConnected() {
    note("connected");
  }

  @Override
  public void onResponse(Response response, ResponseHeader header) {
    note("response " + response);
  }

  @Override
  public void onLost() {
    note("lost");
  }

  @Override
  public void onTimedOut() {
    note("timed out");
  }
}
