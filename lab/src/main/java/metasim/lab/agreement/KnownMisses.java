package metasim.lab.agreement;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Cells that miss for a known cause, as a YAML file lists them. */
public record KnownMisses(List<Group> misses) {
  /**
   * Cells that share a cause.
   *
   * @param cells each as {@link #nameOf} writes it
   */
  public record Group(String cause, List<String> cells) {
    public Group {
      requireNonNull(cause, "cause is missing");
      requireNonNull(cells, "cells is missing");
    }
  }

  public static KnownMisses read(Path file) throws IOException {
    return new YAMLMapper().readValue(file.toFile(), KnownMisses.class);
  }

  /** Such as {@code broker-crash java3-default peak_qps}. */
  public static String nameOf(String recording, Cell cell) {
    return recording + " " + cell.fleet().name() + " " + cell.measure().metric().key();
  }

  public Optional<String> causeOf(String recording, Cell cell) {
    return misses.stream()
        .filter(group -> group.cells().contains(nameOf(recording, cell)))
        .map(Group::cause)
        .findFirst();
  }

  /** Those of the cells that miss and are not listed. */
  public List<Cell> unexplained(String recording, List<Cell> cells) {
    return cells.stream()
        .filter(cell -> !cell.agrees() && causeOf(recording, cell).isEmpty())
        .toList();
  }

  List<String> names() {
    return misses.stream().flatMap(group -> group.cells().stream()).toList();
  }
}
