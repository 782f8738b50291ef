package metasim.core.settings;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A release of Kafka or of a client library. */
public record Version(int major, int minor, int patch) {
  /** The patch level of a version given without one: it stands for that line's last release. */
  public static final int LATEST_PATCH = Integer.MAX_VALUE;

  private static final Comparator<Version> ORDER =
      Comparator.comparingInt(Version::major)
          .thenComparingInt(Version::minor)
          .thenComparingInt(Version::patch);

  private static final Pattern TEXT =
      Pattern.compile("v?(\\d{1,3})\\.(\\d{1,3})(?:\\.(?:(\\d{1,3})|x))?");

  /** Reads {@code 3.5} or {@code 3.5.2}. */
  public static Optional<Version> parse(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    int patch = parts.group(3) == null ? LATEST_PATCH : Integer.parseInt(parts.group(3));
    return Optional.of(
        new Version(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), patch));
  }

  public static Version latest(int major, int minor) {
    return new Version(major, minor, LATEST_PATCH);
  }

  public static Version first(int major, int minor) {
    return new Version(major, minor, 0);
  }

  /** Consecutive release lines. */
  public static List<Version> lines(int major, int firstMinor, int lastMinor) {
    return IntStream.rangeClosed(firstMinor, lastMinor)
        .mapToObj(minor -> latest(major, minor))
        .toList();
  }

  /** This version without its patch level. */
  public Version line() {
    return latest(major, minor);
  }

  public boolean isAtLeast(Version other) {
    return ORDER.compare(this, other) >= 0;
  }

  @Override
  public String toString() {
    return major + "." + minor + (patch == LATEST_PATCH ? "" : "." + patch);
  }
}
