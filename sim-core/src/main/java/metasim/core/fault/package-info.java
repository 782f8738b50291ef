/** Plays a scenario's events on servers, links and fleets. Each is harmless in any state. */
package metasim.core.fault;
