/** What the user's files say, each fact with its source, before anything is merged or assumed. */
package metasim.importers.facts;
