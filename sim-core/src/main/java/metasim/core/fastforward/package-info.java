/** Who may skip records instead of simulating each one, and for how long. */
package metasim.core.fastforward;
