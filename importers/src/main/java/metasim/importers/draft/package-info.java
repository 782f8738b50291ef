/** Merges the facts, fills their gaps with marked placeholders, and writes the scenario. */
package metasim.importers.draft;
