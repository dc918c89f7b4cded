package dev.firedraft.checks.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.TransactEach;
import dev.firedraft.refactor.workload.commit.Wrap;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A write that rests on an earlier read, or writes that belong together, with no one commit round them. */
public final class NonAtomicWrite implements Check {

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return analysis.patterns().stream()
                .filter(pattern -> pattern.pattern().steps().size() > 1)
                .flatMap(pattern -> {
                    List<Advice> stale = staleReads(usages, pattern);
                    // Mending a read puts the writes beside it into its transaction too.
                    return stale.isEmpty() ? looseWrites(usages, pattern).stream() : stale.stream();
                })
                .toList();
    }

    private static List<Advice> staleReads(Usages usages, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        List<StepRef> reads = new ArrayList<>();
        for (StepRef outer : StepRefs.outermost(pattern)) {
            List<StepRef> commit = outer.step() instanceof Step.Atomic ? StepRefs.inside(outer) : List.of(outer);
            for (StepRef write : commit) {
                if (write.step() instanceof Step.Write
                        && Lists.none(commit, read -> read.reads() && StepRefs.sameDocument(read, write))) {
                    reads.stream()
                            .filter(read -> restsOn(write, read))
                            .reduce((earlier, later) -> later)
                            .ifPresent(read -> found.add(staleRead(usages, read, write, outer)));
                }
            }
            if (outer.reads() && Steps.listen(outer.step()) == null) {
                reads.add(outer);
            }
        }
        return found;
    }

    private static boolean restsOn(StepRef ref, StepRef read) {
        Step.Write write = (Step.Write) ref.step();
        if (write.kind() == Step.WriteKind.CREATE || write.kind() == Step.WriteKind.DELETE) {
            return false;
        }
        if (read.step() instanceof Step.Query) {
            return ref.loopsOver(read)
                    && ref.estimate().collections().equals(read.estimate().collections())
                    && !Collections.disjoint(ref.takes(read), overwritten(write));
        }
        if (!StepRefs.sameDocument(read, ref)) {
            return false;
        }
        List<FieldPath> seen = Lists.concat(Steps.uses(read.step()), ref.takes(read));
        if (write.namedFields().isEmpty()) {
            return true;
        }
        return Lists.any(
                overwritten(write),
                field -> Steps.uses(read.step()).isEmpty()
                        || Lists.any(seen, used -> used.startsWith(field) || field.startsWith(used)));
    }

    /** An increment or an array change is applied to what is stored, so it cannot be stale. */
    private static List<FieldPath> overwritten(Step.Write write) {
        return Lists.filter(
                write.namedFields(),
                field -> Lists.none(
                        write.values(), value -> value.field().equals(field) && value.transform() != Transform.SET));
    }

    private static Advice staleRead(Usages usages, StepRef read, StepRef write, StepRef outer) {
        Finding finding = FindingType.NON_ATOMIC_WRITE.at(
                StepRefs.place(write),
                write.who() + " reads and then writes "
                        + Steps.path(write.step()).collectionId() + " outside a transaction",
                "Step " + (write.position() + 1) + " overwrites what step " + (read.position() + 1) + " read, "
                        + Figures.count(
                                write.owner().perDay() * write.estimate().runs().typical(), "time")
                        + " a day. A change that lands between the two is lost. A transaction starts again instead, and where the write only adds to a"
                        + " number or an array, an increment or an arrayUnion needs no read at all.");
        List<StepRef> writes = belongingWith(usages, outer);
        List<StepRef> members = Lists.insert(writes.isEmpty() ? List.of(outer) : writes, 0, read);
        return PossibleFixes.advice(
                usages,
                finding,
                List.of(read.step() instanceof Step.Query ? new TransactEach(read, write) : new Wrap(members)));
    }

    private static List<Advice> looseWrites(Usages usages, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        Set<Integer> reported = new HashSet<>();
        for (StepRef first : StepRefs.outermost(pattern)) {
            List<StepRef> together = reported.contains(first.position()) ? List.of() : belongingWith(usages, first);
            if (together.size() > 1 && together.stream().map(StepRef::position).noneMatch(reported::contains)) {
                together.forEach(write -> reported.add(write.position()));
                found.add(PossibleFixes.advice(usages, apart(together), List.of(new Wrap(together))));
            }
        }
        return found;
    }

    /** A lone write and the later ones that are tied to it, up to the next effect, which may rest on what is saved by then. */
    private static List<StepRef> belongingWith(Usages usages, StepRef first) {
        if (!isLoneWrite(usages, first)) {
            return List.of();
        }
        List<StepRef> together = new ArrayList<>(List.of(first));
        StepRefs.outermost(first.owner()).stream()
                .filter(later -> later.position() > first.position())
                .takeWhile(later -> !(later.step() instanceof Step.Effect))
                .filter(later -> isLoneWrite(usages, later))
                .forEach(later -> {
                    if (Lists.any(together, member -> areTied(usages, member, later))
                            && Lists.none(together, member -> mustWaitFor(usages, later, member))) {
                        together.add(later);
                    }
                });
        return together;
    }

    /** A tally of views is tied to nothing. */
    private static boolean isLoneWrite(Usages usages, StepRef ref) {
        if (!(ref.step() instanceof Step.Write write)
                || ref.estimate().runs().typical() != 1
                || ref.estimate().runs().max() != 1
                || ref.estimate().collections().isEmpty()) {
            return false;
        }
        CollectionDef written = StepRefs.collection(usages.analysis(), ref);
        return write.namedFields().isEmpty()
                || !Lists.all(
                        write.namedFields(),
                        path -> written.field(path)
                                .map(Field::derived)
                                .filter(derived -> derived.source() instanceof Derived.Free)
                                .isPresent());
    }

    private static boolean areTied(Usages usages, StepRef one, StepRef other) {
        CollectionDef a = StepRefs.collection(usages.analysis(), one);
        CollectionDef b = StepRefs.collection(usages.analysis(), other);
        return leadsTo(usages, a, b) || leadsTo(usages, b, a);
    }

    private static boolean leadsTo(Usages usages, CollectionDef from, CollectionDef to) {
        return to.path().isPrefixOf(from.path())
                || Lists.any(
                        usages.links().to(to, Link.class),
                        link -> link.holder().path().equals(from.path()));
    }

    /** Rules do not see a document in the commit that creates it. */
    private static boolean mustWaitFor(Usages usages, StepRef later, StepRef earlier) {
        return Steps.creates(earlier.step())
                && later.estimate().access().lookups().stream()
                        .flatMap(document -> usages.catalog().document(document).stream())
                        .anyMatch(found -> earlier.estimate().collections().contains(found.path()));
    }

    private static Finding apart(List<StepRef> writes) {
        StepRef first = writes.get(0);
        String ids = writes.stream()
                .map(write -> Steps.path(write.step()).collectionId())
                .distinct()
                .collect(joining(" and "));
        return FindingType.NON_ATOMIC_WRITE.at(
                StepRefs.place(first),
                first.who() + " writes " + ids + " in " + writes.size() + " separate commits",
                "Steps "
                        + Lists.join(writes, write -> String.valueOf(write.position() + 1), " and ")
                        + " write documents that belong together. In any of its "
                        + Figures.count(first.owner().perDay(), "call")
                        + " a day, a crash or a refusal can leave one written without the other. A batch saves all or none, at the same price.");
    }
}
