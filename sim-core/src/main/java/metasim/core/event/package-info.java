/** What actors report: typed events, and counters for what happens too often to be an event. */
package metasim.core.event;
