package metasim.reports.html;

import java.util.Base64;
import metasim.scenarios.TextFiles;
import org.apache.commons.codec.digest.DigestUtils;

/** The style sheet and the script that every report embeds. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  static final String STYLE = read(UPLOT + "dist/uPlot.min.css") + "\n" + read("report.css");

  static final String SCRIPT =
      "/* uPlot\n"
          + read(UPLOT + "LICENSE")
          + "*/\n"
          + read(UPLOT + "dist/uPlot.iife.min.js")
          + "\n"
          + read("report.js");

  /** Lets the page's security policy allow this script and no other. */
  static final String SCRIPT_HASH = Base64.getEncoder().encodeToString(DigestUtils.sha256(SCRIPT));

  private Assets() {}

  /** With line feeds only, since a browser hashes the script after it has made them so. */
  static String read(String resource) {
    return TextFiles.resource(Assets.class, resource);
  }
}
