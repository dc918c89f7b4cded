package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Expiry;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** What the delete of one document leaves in its subcollections, and in all below them. */
record Orphans(List<CollectionDef> children, double documents, double bytes) {
    static Orphans of(Analysis analysis, CollectionDef parent, List<CollectionDef> left) {
        Population population = analysis.storage().population();
        double documents = 0;
        double bytes = 0;
        Deque<CollectionDef> waiting = new ArrayDeque<>(left);
        while (!waiting.isEmpty()) {
            CollectionDef orphan = waiting.remove();
            CollectionEstimate estimate = analysis.collection(orphan.path()).orElseThrow();
            double count =
                    population.under(orphan.path(), parent.path().depth()).typical();
            documents += count;
            bytes += count
                    * (estimate.size().bytes().typical()
                            + estimate.indexLoad().bytes().typical());
            waiting.addAll(analysis.catalog().children(orphan));
        }
        return new Orphans(left, documents, bytes);
    }

    /** The subcollections that nothing removes once their parent is gone. */
    static List<CollectionDef> lasting(Usages usages, CollectionDef parent) {
        return Lists.filter(usages.catalog().children(parent), child -> !goesByItself(usages, parent, child));
    }

    static List<StepRef> deletes(Usages usages, CollectionDef parent) {
        return Lists.filter(usages.steps(parent), ref -> ref.is(Step.WriteKind.DELETE));
    }

    /** Whether no other step of a step's pattern deletes from a collection. */
    static boolean isLeftBy(StepRef ref, CollectionDef collection) {
        return Lists.none(ref.others(), other -> other.deletesFrom(collection));
    }

    String names() {
        return Lists.join(children, child -> child.collectionId(), " and ");
    }

    /** The end of a sentence about so many deletes a day, and why they matter. */
    String describe(double daily) {
        return Figures.count(documents, "document")
                + (daily > 0 ? ", which comes to " + Figures.bytes(bytes * daily * Bill.DAYS) + " more each month" : "")
                + ". They are still billed, still found by group queries, and back again if the id is reused.";
    }

    /** It expires, or a server's pattern of its own deletes all of it under one parent, which is taken for a trigger. */
    private static boolean goesByItself(Usages usages, CollectionDef parent, CollectionDef child) {
        return expires(usages, child)
                || goesWithSource(usages, parent, child)
                || usages.steps(child).stream()
                        .filter(ref -> !ref.isClient() && !ref.isGroupQuery())
                        .filter(ref -> child.path().isSingleDocument()
                                ? ref.is(Step.WriteKind.DELETE)
                                : ref.isSweep() && ref.query().isUnfiltered())
                        .anyMatch(ref -> isLeftBy(ref, parent));
    }

    /** A feed that follows its source's deletes, where that source is the parent or expires. */
    private static boolean goesWithSource(Usages usages, CollectionDef parent, CollectionDef child) {
        return Optional.ofNullable(child.fanOut())
                .filter(fanOut -> fanOut.on().contains(FanOut.Event.DELETE))
                .flatMap(fanOut -> usages.catalog().document(fanOut.from()))
                .filter(source -> source.path().equals(parent.path()) || expires(usages, source))
                .isPresent();
    }

    private static boolean expires(Usages usages, CollectionDef collection) {
        return Expiry.fieldOf(usages.model(), collection).isPresent();
    }
}
