package metasim.lab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import metasim.lab.agent.Observation;
import metasim.lab.agent.Observation.Kind;
import metasim.lab.recording.Fleet;
import metasim.lab.recording.FleetRun;
import metasim.lab.recording.Recording;
import metasim.lab.recording.Recordings;
import org.junit.jupiter.api.Test;

class FleetDigestTest {
  private static final long ZERO_MS = 1_000_000;
  private static final Recording GIVEN = Recordings.named("broker-crash");
  private static final Fleet PRODUCERS = GIVEN.fleets().get(0);

  @Test
  void hasTheSameFiguresAsTheRecordingsMadeElsewhere() {
    for (Fleet fleet : GIVEN.fleets()) {
      assertThat(digest(fleet).summary().fieldNames())
          .toIterable()
          .containsExactlyInAnyOrderElementsOf(GIVEN.runs().get(0).of(fleet).summary()::fieldNames);
    }
  }

  @Test
  void countsRequestsFromZeroAndFindsThePeakOfASlidingSecond() {
    FleetRun run =
        digest(
            PRODUCERS,
            seen(-10, Kind.METADATA_REQUEST, 1),
            seen(800, Kind.METADATA_REQUEST, 2),
            seen(1100, Kind.METADATA_REQUEST, 3),
            seen(1800, Kind.METADATA_REQUEST, 4),
            seen(4000, Kind.METADATA_RESPONSE, 4),
            seen(5000, Kind.METADATA_REQUEST, 5));

    assertThat(run.figure("metadata_requests_before")).isEqualTo(1);
    assertThat(run.figure("metadata_requests_until_end")).isEqualTo(3);
    assertThat(run.figure("peak_qps")).isEqualTo(2);
    assertThat(run.figure("max_metadata_round_trip_ms")).isEqualTo(2200);
    assertThat(run.series().metadataRequests()).hasSize(24).startsWith(0, 0, 0, 1, 0, 0, 0, 1, 1);
  }

  @Test
  void onlyRecordsThatTookOverASecondAreDelayed() {
    FleetRun run =
        digest(
            PRODUCERS,
            seen(2000, Kind.RECORD, 1900),
            seen(2500, Kind.RECORD, 1001),
            seen(3000, Kind.RECORD, 1000),
            seen(4999, Kind.RECORD_PENDING, 3000),
            seen(4999, Kind.RECORD_PENDING, 5));

    assertThat(run.figure("delayed_records")).isEqualTo(2);
    assertThat(run.figure("last_delayed_ack_ms")).isEqualTo(2500);
    assertThat(run.figure("max_ack_latency_ms")).isEqualTo(1900);
    assertThat(run.figure("stuck_at_end")).isEqualTo(1);
  }

  private static FleetRun digest(Fleet fleet, Observation... observations) {
    return FleetDigest.of(fleet, List.of(observations), new RunWindow(ZERO_MS, 0, 1000, 5000));
  }

  private static Observation seen(long timeMs, Kind kind, long value) {
    return new Observation("client", ZERO_MS + timeMs, kind, value, "");
  }
}
