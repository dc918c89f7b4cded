package dev.firedraft.review;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.absence.DropsDocuments;
import dev.firedraft.checks.access.ClientCounter;
import dev.firedraft.checks.access.DeniedStep;
import dev.firedraft.checks.access.FreeStart;
import dev.firedraft.checks.access.NeedlessList;
import dev.firedraft.checks.access.PrivilegeEscalation;
import dev.firedraft.checks.access.ShadowedGrant;
import dev.firedraft.checks.cost.OverBudget;
import dev.firedraft.checks.cost.UnindexedQuery;
import dev.firedraft.checks.cost.UnknownLocation;
import dev.firedraft.checks.cost.UnverifiedPrice;
import dev.firedraft.checks.structure.DeepNesting;
import dev.firedraft.checks.structure.DocumentTooLarge;
import dev.firedraft.checks.structure.EmbedCandidate;
import dev.firedraft.checks.structure.FieldDepth;
import dev.firedraft.checks.structure.InconsistentField;
import dev.firedraft.checks.structure.IndexLimit;
import dev.firedraft.checks.structure.MixedShapes;
import dev.firedraft.checks.structure.NeedlessIndex;
import dev.firedraft.checks.structure.OrphanedSubcollection;
import dev.firedraft.checks.structure.QueryInsideMap;
import dev.firedraft.checks.structure.QueryPerParent;
import dev.firedraft.checks.structure.StructureRefactorings;
import dev.firedraft.checks.structure.TtlMisuse;
import dev.firedraft.checks.structure.UnboundedArray;
import dev.firedraft.checks.structure.UnboundedMap;
import dev.firedraft.checks.workload.CostlySync;
import dev.firedraft.checks.workload.CountByReading;
import dev.firedraft.checks.workload.EffectInTransaction;
import dev.firedraft.checks.workload.GeopointRange;
import dev.firedraft.checks.workload.HotDocument;
import dev.firedraft.checks.workload.InListTooLong;
import dev.firedraft.checks.workload.LargeFanOut;
import dev.firedraft.checks.workload.NPlusOne;
import dev.firedraft.checks.workload.NonAtomicWrite;
import dev.firedraft.checks.workload.OffsetPaging;
import dev.firedraft.checks.workload.SequentialHotspot;
import dev.firedraft.checks.workload.TransactionLimit;
import dev.firedraft.checks.workload.TriggerLoop;
import dev.firedraft.checks.workload.UnlimitedQuery;
import dev.firedraft.checks.workload.WorkloadRefactorings;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;

/** Runs every check. */
public final class Checks {
    public static final List<Check> ALL = List.of(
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
            new TtlMisuse(),
            new NPlusOne(),
            new CostlySync(),
            new CountByReading(),
            new NonAtomicWrite(),
            new HotDocument(),
            new SequentialHotspot(),
            new InListTooLong(),
            new LargeFanOut(),
            new OffsetPaging(),
            new UnlimitedQuery(),
            new EffectInTransaction(),
            new TransactionLimit(),
            new DropsDocuments(),
            new GeopointRange(),
            new TriggerLoop(),
            new UnindexedQuery(),
            new DeniedStep(),
            new ClientCounter(),
            new PrivilegeEscalation(),
            new FreeStart(),
            new ShadowedGrant(),
            new NeedlessList(),
            new OverBudget(),
            new UnverifiedPrice(),
            new UnknownLocation());

    private Checks() {}

    public static List<Advice> on(Analysis analysis) {
        return Lists.flatMap(ALL, check -> check.find(analysis));
    }

    /** The main refactorings that can be made at a place, whether or not anything is wrong there. */
    public static List<Refactoring> refactoringsAt(Analysis analysis, Place place) {
        return Stream.concat(
                        StructureRefactorings.at(analysis, place).stream(),
                        WorkloadRefactorings.at(analysis, place).stream())
                .toList();
    }
}
