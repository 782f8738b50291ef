/**
 * What a study found: the records of {@code result.json}, whose keys are the components' names in
 * snake case. They hold all that a report needs, and nothing about the host or the wall clock.
 *
 * <p>Stored files lack whatever was added after them. So a new component must be {@code @Nullable},
 * or be a list or map marked {@code @JsonSetter(nulls = Nulls.AS_EMPTY)}.
 */
package metasim.studies.result;
