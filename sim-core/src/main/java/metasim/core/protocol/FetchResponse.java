package metasim.core.protocol;

import java.util.List;

/**
 * Partitions with nothing new appear in neither list.
 *
 * @param reached for each partition, the offset up to which the answer holds its records; the
 *     records themselves stay in the shared log
 */
public record FetchResponse(List<PartitionOffset> reached, List<PartitionError> refusals)
    implements Response {}
