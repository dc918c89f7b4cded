package dev.firedraft.advice.workload;

import dev.firedraft.advice.Rule;
import dev.firedraft.advice.absence.DropsDocuments;
import java.util.List;

/** The rules about what the patterns read and write. */
public final class WorkloadRules {
    public static final List<Rule> ALL = List.of(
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
            new TriggerLoop());

    private WorkloadRules() {}
}
