package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.copy.CopyFields;
import dev.firedraft.refactor.workload.copy.Join;
import dev.firedraft.support.Figures;
import java.util.List;

/** A get for each result of a query. */
public final class NPlusOne implements Check {

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRef.in(analysis)
                .filter(ref ->
                        ref.step() instanceof Step.Get && !ref.collections().isEmpty())
                .filter(get -> get.runs().typical() > 1 && loopsOverQuery(get) && !Join.isForUpdate(get))
                .map(get -> Join.of(analysis, get)
                        .filter(join -> !join.shown().isEmpty())
                        .map(join ->
                                Advice.checked(usages, copyable(analysis, join), CopyFields.bothWays(analysis, join)))
                        .orElseGet(() -> Advice.of(uncopyable(analysis, get))))
                .toList();
    }

    /** Directly, or through another get that does. */
    private static boolean loopsOverQuery(StepRef ref) {
        return ref.named(ref.forEach())
                .filter(source -> source.position() < ref.position())
                .filter(source -> source.step() instanceof Step.Query || loopsOverQuery(source))
                .isPresent();
    }

    private static Finding copyable(Analysis analysis, Join join) {
        return FindingType.N_PLUS_ONE.at(
                join.get().place(),
                title(join.get()) + ", by " + join.via(),
                cost(analysis, join.get()) + " With " + Phrases.fields(join.shown()) + " copied into "
                        + join.holder().collectionId() + ", the query alone would do.");
    }

    private static Finding uncopyable(Analysis analysis, StepRef get) {
        return FindingType.N_PLUS_ONE.at(
                Severity.NOTE,
                get.place(),
                title(get),
                cost(analysis, get)
                        + " No field of the results leads to one document whose fields could be copied. One query with an in filter saves the round trips.");
    }

    private static String title(StepRef get) {
        return get.who() + " gets a document of " + Steps.path(get.step()).collectionId() + " for each result of "
                + get.forEach();
    }

    private static String cost(Analysis analysis, StepRef get) {
        Usage usage = get.estimate().usage();
        return "Step " + (get.position() + 1) + " makes "
                + Figures.count(get.runs().typical(), "get") + ", which are "
                + Figures.number(usage.reads()) + " of the pattern's "
                + Figures.count(get.owner().perCall().reads(), "read")
                + " a call and cost " + Phrases.monthly(analysis, get, usage)
                + ". None can start until the query is back.";
    }
}
