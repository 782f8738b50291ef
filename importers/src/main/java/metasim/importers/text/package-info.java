/** Text as people save and paste it, and its JSON and YAML, with errors that never quote it. */
package metasim.importers.text;
