package metasim.reports.content.common;

import static metasim.studies.result.VariantResult.WHAT_IF;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import metasim.core.Libraries;
import metasim.core.settings.ClientLibrary;
import metasim.core.settings.ClientProfile;
import metasim.core.settings.ClusterProfile;
import metasim.core.settings.Mode;
import metasim.core.settings.Version;
import metasim.reports.content.CheckedProfiles;
import metasim.reports.content.common.Setup.Fleet;
import metasim.reports.page.Block;
import metasim.reports.page.Block.Bullets;
import metasim.reports.page.Block.Heading;
import metasim.reports.page.Block.Paragraph;
import metasim.reports.page.Block.Table;
import metasim.reports.page.Cell;
import metasim.reports.page.Column;
import metasim.reports.page.Text;
import metasim.reports.page.Tone;
import metasim.studies.result.StudyResult;
import metasim.studies.result.VariantResult;

/** Says what a result rests on: recordings, source code, or neither. */
public final class Trust {
  private static final Cell RECORDED =
      Cell.of("Checked against recordings of real Kafka").withTone(Tone.GOOD);
  private static final Cell FROM_SOURCE =
      Cell.of("Read from source, and not recorded").withTone(Tone.CAUTION);

  private Trust() {}

  public static List<Block> of(StudyResult result) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(profiles(result));
    blocks.add(
        Paragraph.aside(
            Text.of(
                "The recordings are of small fleets on one host. They check how each client and the"
                    + " cluster behave, not what a large storm costs a broker: those costs are the"
                    + " `model` values under the settings. `docs/accuracy.md` has the errors.")));
    if (!result.warnings().isEmpty()) {
      blocks.add(new Heading("Warnings"));
      blocks.add(Bullets.plain(result.warnings()));
    }
    return blocks;
  }

  /** The scenario's own remarks, such as what was fitted. */
  public static List<Block> notes(StudyResult result) {
    return result.notes().stream().<Block>map(note -> Paragraph.of(Text.plain(note))).toList();
  }

  /** What a finding has to admit about {@code base}; empty if it is stock Kafka. */
  public static Text caveats(StudyResult result) {
    boolean invented =
        new Setup(result)
            .fleets().stream()
                .flatMap(fleet -> fleet.profile().stream())
                .anyMatch(profile -> profile.library().has(ClientLibrary.Feature.INVENTED));
    List<Text> whatIfs = whatIfs(result).map(Text::code).toList();
    Text caveats =
        Text.sentences(
            invented
                ? Text.of(
                    "`per-connection` is the client that an incident report describes. No real"
                        + " library behaves this way.")
                : Text.EMPTY,
            whatIfs.isEmpty()
                ? Text.EMPTY
                : Text.of("No Kafka release has {}.", Text.list(whatIfs)));
    return caveats.isEmpty() ? caveats : Text.of("*Not stock Kafka.* {}", caveats);
  }

  public static boolean isWhatIf(VariantResult variant) {
    return !variant.whatIfs().isEmpty();
  }

  /** The what-ifs that are switched on in {@code base}. */
  private static Stream<String> whatIfs(StudyResult result) {
    return result.settings().stream()
        .filter(setting -> setting.key().contains(WHAT_IF) && setting.explicit())
        .filter(setting -> !setting.value().equals("false"))
        .map(setting -> "model." + setting.key().substring(setting.key().indexOf(WHAT_IF)));
  }

  private static Table profiles(StudyResult result) {
    Setup setup = new Setup(result);
    Map<String, Cell> statuses = new LinkedHashMap<>();
    List<VariantResult> ran = result.ran();
    for (VariantResult variant : ran) {
      Map<String, String> overrides = variant.overrides();
      Mode mode = Setup.modeOf(overrides.getOrDefault("cluster.mode", setup.mode().name()));
      Version.parse(overrides.getOrDefault("cluster.version", setup.version()))
          .map(version -> new ClusterProfile(version, mode))
          .ifPresent(
              cluster ->
                  statuses.put(
                      cluster.description(),
                      CheckedProfiles.includes(cluster) ? RECORDED : FROM_SOURCE));
      for (Fleet fleet : setup.fleets()) {
        Libraries.parse(
                overrides.getOrDefault(fleet.scope() + ".client", fleet.client()), fleet.role())
            .ifPresent(client -> statuses.put(client.description(), status(client)));
      }
    }
    Stream.concat(whatIfs(result), ran.stream().flatMap(variant -> variant.whatIfs().stream()))
        .forEach(
            key -> statuses.put(key, Cell.of("Exists in no Kafka release").withTone(Tone.BAD)));
    return new Table(
        List.of(Column.words("Profile"), Column.words("What it rests on")),
        statuses.entrySet().stream().map(e -> List.of(Cell.of(e.getKey()), e.getValue())).toList());
  }

  private static Cell status(ClientProfile client) {
    if (client.library().has(ClientLibrary.Feature.INVENTED)) {
      return Cell.of("No real library: the client that an incident report describes")
          .withTone(Tone.CAUTION);
    }
    return CheckedProfiles.includes(client) ? RECORDED : FROM_SOURCE;
  }
}
