/** The state at time 0, from which brokers and clients start as if they had long been running. */
package metasim.core.initial;
