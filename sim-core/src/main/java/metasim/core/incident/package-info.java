/**
 * Where a run is cut into incidents, and why its records waited. Servers and clients report what
 * stands in a record's way as it happens, and a stall is then read against those histories.
 */
package metasim.core.incident;
