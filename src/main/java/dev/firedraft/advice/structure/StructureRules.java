package dev.firedraft.advice.structure;

import dev.firedraft.advice.Rule;
import java.util.List;

/** The rules about the shape of the data. */
public final class StructureRules {
    public static final List<Rule> ALL = List.of(
            new DocumentTooLarge(),
            new FieldDepth(),
            new IndexLimit(),
            new UnboundedArray(),
            new UnboundedMap(),
            new QueryInsideMap(),
            new EmbedCandidate(),
            new QueryPerParent(),
            new DeepNesting(),
            new MixedShapes(),
            new NeedlessIndex(),
            new InconsistentField(),
            new OrphanedSubcollection(),
            new TtlMisuse());

    private StructureRules() {}
}
