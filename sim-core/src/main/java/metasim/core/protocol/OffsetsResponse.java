package metasim.core.protocol;

import java.util.List;

/** Each partition has either its high watermark or an error. */
public record OffsetsResponse(List<PartitionOffset> offsets, List<PartitionError> refusals)
    implements Response {}
