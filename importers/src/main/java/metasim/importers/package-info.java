/**
 * Reads the files that a Kafka operator already has: settings and descriptions of a cluster become
 * a scenario, and a dashboard's export becomes an {@link metasim.scenarios.ObservedSeries}.
 *
 * <p>These files hold secrets and host names. No message quotes their text, and a setting is passed
 * on only if its value is a number, a flag or one of a few known words.
 */
package metasim.importers;
