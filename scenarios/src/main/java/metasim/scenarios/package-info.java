/**
 * From a scenario file to a valid scenario. A {@link metasim.scenarios.ScenarioDocument} is the
 * file as written, with any overrides; resolving it checks it and fills in its defaults.
 *
 * <p>Text becomes a {@code tree}, the overrides are laid over it, and the {@code readers} hold it
 * against the format's {@code keys} and their kinds of {@code values}. Studies and reports need
 * only this package.
 */
package metasim.scenarios;
